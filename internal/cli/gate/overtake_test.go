package gate

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	compositev1 "github.com/frontage-io/frontage/apis/composite/v1alpha1"
	v1 "github.com/frontage-io/frontage/apis/delivery/v1alpha1"
	"github.com/frontage-io/frontage/internal/cli/fleet"
)

func hash(letter byte) string { return strings.Repeat(string(letter), 40) }

// moment reads a state such as "c<ba bs cp": the descriptor is at c, its history is b and then a, one host has succeeded on b, and
// another is in progress on c. Every commit of the history has rolled out.
func moment(text string) fleet.State {
	words, s := strings.Fields(text), fleet.State{Descriptor: descriptor()}
	status := &s.Descriptor.Status
	status.GitOpsCommitID, status.Rollout = hash(text[0]), &compositev1.DescriptorRollout{}
	for _, letter := range []byte(words[0][2:]) {
		entry := compositev1.HistoryEntry{Binding: v1.Binding{Commit: hash(letter)}, RolledOutAt: &metav1.Time{Time: now}}
		status.Rollout.History = append(status.Rollout.History, entry)
	}
	results := map[byte]v1.Result{'s': v1.Success, 'f': v1.Failure, 'p': v1.InProgress}
	for i, host := range words[1:] {
		s.Reports = append(s.Reports, report(fmt.Sprint("host", i), hash(host[0]), results[host[1]], now))
	}
	return s
}

func TestOvertaking(t *testing.T) {
	// The gate is for b. Each moment comes a second after the one before, and all but the last must wait.
	type args struct {
		moments  string
		soak     time.Duration
		rollback bool
	}
	const overtaken, elsewhere = "overtaken Overtaken c", "wait OtherCommit "
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"Watched":     {"The descriptor moves on while hosts are under way.", args{moments: "a<a as as, b<ba bs bp, c<cba bs bp"}, overtaken},
		"Late":        {"The history tells a gate that starts afterwards.", args{moments: "c<cba cs bs"}, overtaken},
		"Attempted":   {"The later commit need not have been applied.", args{moments: "c<ba as as"}, overtaken},
		"NotApplied":  {"Nor need this one, if the gate saw it.", args{moments: "b<a as as, c<ca as as"}, overtaken},
		"NotYet":      {"A commit that the descriptor has not come to may be the next.", args{moments: "a<a as as, c<ca cs cs"}, elsewhere},
		"OlderHost":   {"A host on an older commit overtakes nothing.", args{moments: "b<ba bs as"}, "wait InProgress "},
		"UnknownHost": {"Nor do hosts on a commit of unknown age.", args{moments: "b<ba bs bp, b<ba cs cs"}, "wait InProgress "},
		"Back":        {"A descriptor that goes back has not moved on.", args{moments: "b<a as as, a<a as as"}, elsewhere},
		"BackLate":    {"The history shows that too.", args{moments: "a<aba as as"}, elsewhere},
		"BackToTried": {"So does having seen the other commit first.", args{moments: "a< as as, b< as as, a< as as"}, elsewhere},
		"StillRuns":   {"A commit that every host runs passes.", args{moments: "c<cba bs bs"}, "pass RolledOut c"},
		"InTurn":      {"So does one that each was seen to succeed on.", args{moments: "b<ba bs bp, b<ba cp bs, c<cba cf cp"}, "pass RolledOut c"},
		"Skipped":     {"A host that skipped it did not succeed on it.", args{moments: "b<ba bs as, c<cba cs cs"}, overtaken},
		"Withdrawn":   {"Only a host's last word counts.", args{moments: "b<ba bs bp, b<ba bp bs, c<cba cs cs"}, overtaken},
		"Reverted":    {"A host that went back has not kept it.", args{moments: "b<ba bs bp, c<cba as bs"}, overtaken},
		"Failed":      {"A commit that failed still fails.", args{moments: "c<cba cs bf"}, "fail Failed c"},
		"LaterFails":  {"The later commit's failure is not this one's.", args{moments: "c<cba cf bp"}, overtaken},
		"Gone":        {"A past rollout that the gate did not see is no pass, as this may be a rollback.", args{moments: "c<cba cs cs"}, overtaken},
		"SoakCut":     {"A soak does not go on.", args{moments: "b<ba bs bs, c<cba bs bs", soak: time.Minute}, overtaken},
		"SoakOver":    {"One that is over counts.", args{moments: "b<ba bs bs, c<cba bs bs", soak: time.Second}, "pass RolledOut c"},
		"Rollback":    {"A rollback waits for the commit's return.", args{moments: "c<cba cs cs, b<bcba cs bs, b<bcba bs bs", rollback: true}, "pass RolledOut "},
		"RollbackCut": {"It can then be overtaken.", args{moments: "c<cba cs cs, b<bcba cs cs, d<dbcba cs cs", rollback: true}, "overtaken Overtaken d"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := newWitness(Policy{Commit: hash('b')[:7], MinHosts: 2, MinSuccess: All, Soak: tc.args.soak, Rollback: tc.args.rollback})
			v := Verdict{Outcome: Wait}
			for i, text := range strings.Split(tc.args.moments, ", ") {
				if v.Outcome != Wait {
					t.Fatalf("%s\nThe gate ended before %q: %+v", tc.reason, text, v)
				}
				v = w.judgeNext(moment(text), v.Since, now.Add(time.Duration(i)*time.Second))
			}
			if diff := cmp.Diff(tc.want, fmt.Sprintf("%s %s %.1s", v.Outcome, v.Reason, v.OvertakenBy)); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
