package providerconfig

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	configv1 "github.com/frontage-io/frontage/apis/config/v1alpha1"
	"github.com/frontage-io/frontage/internal/clients/driver"
	"github.com/frontage-io/frontage/internal/fault"
)

// readSecrets adds the values of a config's credential to env, and returns the Secret of the first.
func (p *Pool) readSecrets(ctx context.Context, config Ref, refs []configv1.SecretKeyRef, env *driver.Env) (first secret, err error) {
	for i, ref := range refs {
		from, err := p.secret(ctx, config, ref)
		if err != nil {
			return secret{}, err
		}
		value, err := from.text(ref.Key)
		if err != nil {
			return secret{}, err
		}
		if value == "" {
			return secret{}, fault.Unauthorized.Errorf("the Secret %s has no value under the key %s: add it, or correct the key", from.name, ref.Key)
		}
		env.Secrets = append(env.Secrets, value)
		if i == 0 {
			first = from
		}
	}
	return first, nil
}

// chooseEndpoint puts the address that a Secret may have into env. Where a tenant may not choose one, it returns a note that says so.
func (p *Pool) chooseEndpoint(config Ref, from secret, key, public string, env *driver.Env) (note string, err error) {
	switch endpoint, err := from.endpoint(key, public); {
	case err == nil && (endpoint == "" || endpoint == public):
	case config.Namespace != "" && !p.opts.AllowTenantEndpoints:
		return fmt.Sprintf("The key %s of the Secret %s is not read, since the provider runs without --allow-tenant-endpoints.", key, from.name), nil
	case err != nil:
		return "", err
	default:
		env.CloudEndpoint = endpoint
	}
	return "", nil
}

// A secret is a Secret that a config may read.
type secret struct {
	name types.NamespacedName
	data map[string][]byte
}

func (p *Pool) secret(ctx context.Context, config Ref, ref configv1.SecretKeyRef) (secret, error) {
	key := types.NamespacedName{Namespace: cmp.Or(ref.Namespace, config.Namespace), Name: ref.Name}
	switch {
	case key.Namespace == "":
		return secret{}, fault.InvalidSpec.Errorf("the reference to the Secret %s has no namespace: a ClusterProviderConfig must give one", ref.Name)
	case config.Namespace != "" && key.Namespace != config.Namespace:
		return secret{}, fault.Forbidden.Errorf("a ProviderConfig reads Secrets of its own namespace only, not %s: put the Secret in %s", key, config.Namespace)
	}
	var s corev1.Secret
	if err := p.opts.Secrets.Get(ctx, key, &s); kerrors.IsNotFound(err) {
		return secret{}, fault.Unauthorized.Errorf("the Secret %s does not exist: create it", key)
	} else if err != nil {
		return secret{}, fault.Unavailable.Errorf("cannot read the Secret %s: %w", key, err)
	}
	return secret{key, s.Data}, nil
}

// text returns the value under a key, or "".
func (s secret) text(key string) (string, error) {
	text, _, err := transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), s.data[key])
	// Files and echo end a value with a line break, which no credential has.
	value := strings.TrimSpace(string(text))
	if err != nil || strings.ContainsFunc(value, unreadable) {
		return "", fault.Unauthorized.Errorf("the Secret %s has invisible or undecodable characters under the key %s, as UTF-16 without a byte order mark has: "+
			"save the credential alone, as UTF-8", s.name, key)
	}
	return value, nil
}

// unreadable reports whether a character can be part of no credential. Base64 may be wrapped in lines.
func unreadable(r rune) bool {
	return r == unicode.ReplacementChar || !unicode.IsPrint(r) && !unicode.IsSpace(r)
}

// endpoint returns the address under a key, or "". As for IONOS's own tools, it may lack the scheme and the path of the public API.
func (s secret) endpoint(key, public string) (string, error) {
	text, err := s.text(key)
	if err != nil || text == "" {
		return "", err
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || u.User != nil || u.RawQuery+u.Fragment != "" {
		return "", fault.InvalidSpec.Errorf("the Secret %s has no address under the key %s: give one like %s", s.name, key, public)
	}
	if usual, err := url.Parse(public); err == nil && u.Path == "" {
		u.Path = usual.Path
	}
	return u.String(), nil
}

// transport returns one that also trusts the certificates under a key, or nil if there are none.
func (s secret) transport(key string) (http.RoundTripper, error) {
	bundle, err := s.text(key)
	if err != nil || bundle == "" {
		return nil, err
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	if !roots.AppendCertsFromPEM([]byte(bundle)) {
		return nil, fault.InvalidSpec.Errorf("the Secret %s has no certificate under the key %s: give PEM, from -----BEGIN CERTIFICATE----- on", s.name, key)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
	return transport, nil
}
