package acme

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	gocmp "github.com/google/go-cmp/cmp"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// certManager is the one review that newCluster allows.
var certManager = authorizationv1.SubjectAccessReviewSpec{
	User: "cert-manager", Groups: []string{"one", "two"}, Extra: map[string]authorizationv1.ExtraValue{"example.com/pod": {"x"}},
	ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "create", Group: Group, Version: "v1alpha1", Resource: Name},
}

type authority struct {
	*x509.Certificate
	key ed25519.PrivateKey
}

// issue returns a certificate that can sign others. Without a parent it signs itself.
func issue(t *testing.T, parent *authority, name string, usage x509.ExtKeyUsage) *authority {
	t.Helper()
	public, key, err := ed25519.GenerateKey(rand.Reader)
	must(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true, ExtKeyUsage: []x509.ExtKeyUsage{usage},
	}
	parent = cmp.Or(parent, &authority{template, key})
	der, err := x509.CreateCertificate(rand.Reader, template, parent.Certificate, public, parent.key)
	must(t, err)
	certificate, err := x509.ParseCertificate(der)
	must(t, err)
	return &authority{certificate, key}
}

func published(ca *authority) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: frontProxyKey.Namespace, Name: frontProxyKey.Name}, Data: map[string]string{
		"requestheader-client-ca-file":       string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: ca.Raw})),
		"requestheader-allowed-names":        `["proxy"]`,
		"requestheader-username-headers":     `["X-Remote-User"]`,
		"requestheader-group-headers":        `["X-Remote-Group"]`,
		"requestheader-extra-headers-prefix": `["X-Remote-Extra-"]`,
	}}
}

func newServer(t *testing.T, ca *authority) Server {
	t.Helper()
	kube := newCluster(t, xpv2.Available(), config("public", "example.com", teams), stored{}.String())
	must(t, kube.Create(t.Context(), published(ca)))
	s := Server{Solver: Solver{kube}, FrontProxy: &FrontProxy{Kube: kube}, Log: slog.New(slog.DiscardHandler)}
	must(t, s.FrontProxy.Load(t.Context()))
	return s
}

const present = `{"request": {"action": "Present", "dnsName": "a.example.com", "key": "key", "resolvedFQDN": "` + ownName + `.", "resourceNamespace": "b"}}`

// A call is by default cert-manager's Present.
type call struct {
	chain            []*authority
	user, line, body string
}

func (c call) to(s Server) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(cmp.Or(c.line, "POST "+root+"/"+Name), " ")
	r := httptest.NewRequest(method, path, strings.NewReader(cmp.Or(c.body, present)))
	r.TLS = &tls.ConnectionState{}
	for _, a := range c.chain {
		r.TLS.PeerCertificates = append(r.TLS.PeerCertificates, a.Certificate)
	}
	r.Header = http.Header{
		"X-Remote-User": {strings.TrimSpace(cmp.Or(c.user, certManager.User))}, "X-Remote-Group": certManager.Groups, "X-Remote-Extra-Example.com%2fpod": {"x"},
	}
	w := httptest.NewRecorder()
	s.Handler().ServeHTTP(w, r)
	return w
}

func TestServer(t *testing.T) {
	const forClients = x509.ExtKeyUsageClientAuth
	ca := issue(t, nil, "ca", x509.ExtKeyUsageAny)
	between := issue(t, ca, "between", forClients)
	from := func(parent *authority, name string, usage x509.ExtKeyUsage) []*authority {
		return []*authority{issue(t, parent, name, usage)}
	}
	proxy := from(ca, "proxy", forClients)
	type want struct {
		Code    int
		Success bool
		Records int
	}
	served, unknown := want{http.StatusCreated, true, 1}, want{Code: http.StatusUnauthorized}
	for name, tc := range map[string]struct {
		reason string
		args   call
		want   want
	}{
		"Allowed":       {"The API server vouches for cert-manager.", call{chain: proxy}, served},
		"Intermediate":  {"Its certificate may come with a chain.", call{chain: append(from(between, "proxy", forClients), between)}, served},
		"NoCertificate": {"Headers alone prove nothing.", call{}, unknown},
		"OtherCA":       {"Nor does the name alone.", call{chain: from(nil, "proxy", forClients)}, unknown},
		"OtherName":     {"Nor the CA alone.", call{chain: from(ca, "kubelet", forClients)}, unknown},
		"OtherUsage":    {"A server's certificate is no client's.", call{chain: from(ca, "proxy", x509.ExtKeyUsageServerAuth)}, unknown},
		"NoUser":        {"Somebody must be calling.", call{chain: proxy, user: " "}, unknown},
		"OtherUser":     {"The caller needs the right.", call{chain: proxy, user: "tenant"}, want{Code: http.StatusForbidden}},
		"Discovery":     {"Any user may discover the API.", call{chain: proxy, user: "tenant", line: "GET " + root}, want{Code: http.StatusOK}},
		"NoDiscovery":   {"But only through the API server.", call{line: "GET " + root}, unknown},
		"Health":        {"A kubelet has no certificate.", call{line: "GET /healthz"}, want{Code: http.StatusOK}},
		"NoRequest":     {"The body is checked.", call{chain: proxy, body: "{}"}, want{Code: http.StatusBadRequest}},
		"OtherAction":   {"So is the action.", call{chain: proxy, body: `{"request": {"action": "Get"}}`}, want{Code: http.StatusBadRequest}},
		"DryRun":        {"A dry run writes nothing.", call{chain: proxy, line: "POST " + root + "/" + Name + "?dryRun=All"}, want{Code: http.StatusBadRequest}},
		"Refusal": {"A refusal is an answer that cert-manager can read.",
			call{chain: proxy, body: strings.Replace(present, `: "key"`, `: "other"`, 1)}, want{Code: http.StatusCreated}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t, ca)
			w := tc.args.to(s)
			got := want{Code: w.Code, Records: len(records(t, s.Kube))}
			if w.Code == http.StatusCreated {
				var answer payload
				must(t, json.Unmarshal(w.Body.Bytes(), &answer))
				got.Success = answer.Response.Success
			}
			if diff := gocmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n%s\n-want, +got:\n%s", tc.reason, w.Body, diff)
			}
		})
	}
}

func TestTheFrontProxysCAIsFollowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		old, next := issue(t, nil, "proxy", x509.ExtKeyUsageClientAuth), issue(t, nil, "proxy", x509.ExtKeyUsageClientAuth)
		s := newServer(t, old)
		go s.FrontProxy.Follow(t.Context(), s.Log)
		for _, step := range []struct {
			reason string
			args   func() error
			want   []int
		}{
			{"A new CA replaces the old.", func() error { return s.Kube.Update(t.Context(), published(next)) }, []int{401, 201}},
			{"A failure to read changes nothing.", func() error { return s.Kube.Delete(t.Context(), published(next)) }, []int{401, 201}},
		} {
			must(t, step.args())
			time.Sleep(2 * frontProxyInterval)
			got := []int{call{chain: []*authority{old}}.to(s).Code, call{chain: []*authority{next}}.to(s).Code}
			if diff := gocmp.Diff(step.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", step.reason, diff)
			}
		}
	})
}
