package acme

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// frontProxyKey is where the API server says how to recognise it.
var frontProxyKey = client.ObjectKey{Namespace: "kube-system", Name: "extension-apiserver-authentication"}

const frontProxyInterval = 10 * time.Second

// A FrontProxy recognises the API server, whose headers say who is calling. Until it is loaded, it recognises nobody.
type FrontProxy struct {
	Kube client.Reader

	current atomic.Pointer[frontProxySettings]
}

type frontProxySettings struct {
	roots *x509.CertPool
	// names are the common names that its certificate may have. With none, any will do.
	names []string

	userHeaders, uidHeaders, groupHeaders, extraPrefixes []string
}

// Load reads the API server's settings. If that fails, the last ones stay.
func (p *FrontProxy) Load(ctx context.Context) error {
	var published corev1.ConfigMap
	if err := p.Kube.Get(ctx, frontProxyKey, &published); err != nil {
		return fmt.Errorf("cannot read the ConfigMap %s, which takes the RoleBinding in acme-solver.yaml: %w", frontProxyKey, err)
	}
	s := &frontProxySettings{roots: x509.NewCertPool()}
	if !s.roots.AppendCertsFromPEM([]byte(published.Data["requestheader-client-ca-file"])) {
		return fmt.Errorf("the ConfigMap %s has no requestheader-client-ca-file: turn on the API server's aggregation layer", frontProxyKey)
	}
	for key, list := range map[string]*[]string{
		"requestheader-allowed-names": &s.names, "requestheader-username-headers": &s.userHeaders, "requestheader-uid-headers": &s.uidHeaders,
		"requestheader-group-headers": &s.groupHeaders, "requestheader-extra-headers-prefix": &s.extraPrefixes,
	} {
		if err := json.Unmarshal([]byte(published.Data[key]), list); err != nil && published.Data[key] != "" {
			return fmt.Errorf("cannot read %s in the ConfigMap %s: %w", key, frontProxyKey, err)
		}
	}
	p.current.Store(s)
	return nil
}

// Follow loads the settings again and again, so that a new CA counts and an old one does not, until ctx ends.
func (p *FrontProxy) Follow(ctx context.Context, log *slog.Logger) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(frontProxyInterval):
		}
		limited, cancel := context.WithTimeout(ctx, frontProxyInterval)
		if err := p.Load(limited); err != nil {
			log.Warn("Keeping the front proxy's last settings", "error", err)
		}
		cancel()
	}
}

// caller returns for whom the API server has passed on a request, as the start of a review.
func (p *FrontProxy) caller(r *http.Request) (who authorizationv1.SubjectAccessReviewSpec, _ error) {
	s := p.current.Load()
	if err := s.verify(r); err != nil {
		return who, err
	}
	who.User, who.UID = first(r.Header, s.userHeaders), first(r.Header, s.uidHeaders)
	if who.User == "" {
		return who, errors.New("the request names no user")
	}
	for _, name := range s.groupHeaders {
		who.Groups = append(who.Groups, r.Header.Values(name)...)
	}
	who.Extra = map[string]authorizationv1.ExtraValue{}
	for name, values := range r.Header {
		for _, prefix := range s.extraPrefixes {
			escaped, ok := strings.CutPrefix(strings.ToLower(name), strings.ToLower(prefix))
			if key, err := url.PathUnescape(escaped); ok && err == nil {
				who.Extra[key] = append(who.Extra[key], values...)
			}
		}
	}
	return who, nil
}

// verify checks each request, since a connection may outlast the CA that it began under.
func (s *frontProxySettings) verify(r *http.Request) error {
	if s == nil || r.TLS == nil || len(r.TLS.PeerCertificates) == 0 {
		return errors.New("the request has no client certificate")
	}
	leaf, intermediates := r.TLS.PeerCertificates[0], x509.NewCertPool()
	for _, c := range r.TLS.PeerCertificates[1:] {
		intermediates.AddCert(c)
	}
	options := x509.VerifyOptions{Roots: s.roots, Intermediates: intermediates, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}
	if _, err := leaf.Verify(options); err != nil {
		return err
	}
	if len(s.names) > 0 && !slices.Contains(s.names, leaf.Subject.CommonName) {
		return fmt.Errorf("the client certificate is for %q, which is not among the front proxy's names", leaf.Subject.CommonName)
	}
	return nil
}

func first(h http.Header, names []string) string {
	for _, name := range names {
		if value := h.Get(name); value != "" {
			return value
		}
	}
	return ""
}
