package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"regexp"
	"testing"
	"time"

	whapi "github.com/cert-manager/cert-manager/pkg/acme/webhook/apis/acme/v1alpha1"
	acmev1 "github.com/cert-manager/cert-manager/pkg/apis/acme/v1"
	cmmeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	"github.com/cert-manager/cert-manager/pkg/client/clientset/versioned"
	acmeclient "github.com/cert-manager/cert-manager/pkg/client/clientset/versioned/typed/acme/v1"
	"github.com/cert-manager/cert-manager/pkg/issuer/acme/dns/webhook"
	fixture "github.com/cert-manager/cert-manager/test/acme"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// runFixture runs the fixture in strict mode, and exits as go test does.
func runFixture(kubeconfig, nameserver, namespace, name, zone string) {
	test := func(t *testing.T) {
		f := fixture.NewFixture(&remoteSolver{kubeconfig: kubeconfig, namespace: namespace},
			fixture.SetStrict(true),
			fixture.SetDNSServer(nameserver),
			fixture.SetUseAuthoritative(false),
			fixture.SetDNSName(name),
			fixture.SetResolvedFQDN("_acme-challenge."+name+"."),
			fixture.SetResolvedZone(zone+"."),
			fixture.SetConfig(acmev1.ACMEIssuerDNS01ProviderWebhook{GroupName: "acme.frontage.crossplane.io", SolverName: "frontage"}),
			fixture.SetPollInterval(250*time.Millisecond),
		)
		f.RunBasic(t)
		f.RunExtended(t)
	}
	testing.Init()
	if err := flag.Set("test.v", "true"); err != nil {
		log.Fatal(err)
	}
	testing.Main(regexp.MatchString, []testing.InternalTest{{Name: "TestFixture", F: test}}, nil, nil)
}

// A remoteSolver calls the sandbox's solver with cert-manager's own client. The fixture makes no Challenges,
// by which the solver finds the tenant, so this makes one for each key, as cert-manager's controllers would.
type remoteSolver struct {
	webhook.Webhook
	kubeconfig, namespace string
	challenges            acmeclient.ChallengeInterface
}

// Initialize ignores the fixture's own API server, which has no Frontage.
func (s *remoteSolver) Initialize(_ *rest.Config, stop <-chan struct{}) error {
	config, err := clientcmd.BuildConfigFromFlags("", s.kubeconfig)
	if err != nil {
		return err
	}
	clients, err := versioned.NewForConfig(config)
	if err != nil {
		return err
	}
	s.challenges = clients.AcmeV1().Challenges(s.namespace)
	return s.Webhook.Initialize(config, stop)
}

func (s *remoteSolver) Present(r *whapi.ChallengeRequest) error {
	if err := s.makeChallenge(r); err != nil {
		return err
	}
	return s.Webhook.Present(r)
}

// makeChallenge names an issuer that does not exist, so the controllers do not work on it.
func (s *remoteSolver) makeChallenge(r *whapi.ChallengeRequest) error {
	c := &acmev1.Challenge{
		ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("fixture-%.4x", sha256.Sum256([]byte(r.Key)))},
		Spec: acmev1.ChallengeSpec{
			Type: acmev1.ACMEChallengeTypeDNS01, DNSName: r.DNSName, Key: r.Key,
			IssuerRef: cmmeta.IssuerReference{Name: "absent"},
			Solver:    acmev1.ACMEChallengeSolver{DNS01: &acmev1.ACMEChallengeSolverDNS01{}},
		},
	}
	if err := json.Unmarshal(r.Config.Raw, &c.Spec.Solver.DNS01.Webhook); err != nil {
		return err
	}
	if _, err := s.challenges.Create(context.Background(), c, metav1.CreateOptions{}); !apierrors.IsAlreadyExists(err) {
		return err
	}
	return nil
}
