package externaldns

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/frontage-io/frontage/functions/internal/step"
	"github.com/frontage-io/frontage/functions/internal/workload"
	"github.com/frontage-io/frontage/internal/fault"
)

const (
	credentialsVolume = "credentials"
	credentialsDir    = "/etc/external-dns" //nolint:gosec // It is a path.
)

// credentials refer to a Secret, and hold none of its data.
type credentials struct {
	env    []corev1.EnvVar
	volume *corev1.SecretVolumeSource
	digest string
}

// needsSecret holds for azure in any case, which learns from its file how to sign in.
func (in *instance) needsSecret() bool { return !in.PodIdentity || in.Provider.Type == azure }

// checkCredentials returns one problem at most, as the cure for each bears on the next.
func (in *instance) checkCredentials() *step.Problem {
	ref := in.Provider.Credentials
	switch {
	case in.PodIdentity && !providers[in.Provider.Type].podIdentity:
		return step.Problemf(fault.Unsupported, "spec.podIdentity works only for aws, azure and google: remove it, and set spec.provider.credentials")
	case !in.needsSecret() && ref != in.inherited.Credentials:
		return invalid("spec.podIdentity and spec.provider.credentials are both set: remove one")
	case in.needsSecret() && len(validation.IsDNS1123Subdomain(ref.Name)) > 0:
		return invalid("there are no credentials: name a Secret in spec.provider.credentials.name")
	case len(validation.IsDNS1123Label(in.PodNamespace)) > 0:
		return invalid("there is no namespace to run in: set spec.podNamespace or spec.provider.credentials.namespace")
	case in.needsSecret() && ref.Namespace != "" && ref.Namespace != in.PodNamespace:
		return step.Problemf(fault.Forbidden, "spec.provider.credentials.namespace is %s, but Secrets are never copied: "+
			"name one in %s, where external-dns runs", ref.Namespace, in.PodNamespace)
	}
	return nil
}

func (in *instance) requireCredentials(s *step.Step, salt types.UID) (credentials, *step.Problem, error) {
	if !in.needsSecret() {
		return credentials{}, nil, nil
	}
	ref, p := in.Provider.Credentials, providers[in.Provider.Type]
	secret, _, err := step.RequireNamed[corev1.Secret](s, corev1.SchemeGroupVersion.WithKind("Secret"), in.PodNamespace, ref.Name)
	if secret == nil {
		return credentials{}, step.Problemf(fault.Waiting, "spec.provider.credentials: create the Secret %s in namespace %s", ref.Name, in.PodNamespace), err
	}
	keys := slices.Sorted(maps.Keys(secret.Data))
	mac := hmac.New(sha256.New, []byte(salt))
	for _, key := range keys {
		fmt.Fprintf(mac, "%s=%x\n", key, secret.Data[key])
	}
	c := credentials{digest: hex.EncodeToString(mac.Sum(nil)[:16])}

	// An empty value would have an SDK fall back on the node's identity.
	has := func(key string) bool { return len(secret.Data[key]) > 0 }
	if in.Provider.Type == aws && ref.Key == "" {
		c.env = awsKeyPair(ref.Name, has)
		if c.env != nil {
			return c, in.checkValues(secret, false, c.env[0].ValueFrom.SecretKeyRef.Key, c.env[1].ValueFrom.SecretKeyRef.Key), nil
		}
	}
	key := cmp.Or(ref.Key, p.key)
	if ref.Key == "" && len(keys) == 1 && !strings.HasPrefix(strings.ToLower(keys[0]), "aws_") {
		key = keys[0]
	}
	switch {
	case !has(key):
		return c, step.Problemf(fault.Waiting, "the Secret %s has nothing under the key %s: add it, or set spec.provider.credentials.key", ref.Name, key), nil
	case !p.file:
		c.env = []corev1.EnvVar{workload.FromSecret(p.env, ref.Name, key)}
		return c, in.checkValues(secret, p.file, key), nil
	case p.env != "":
		c.env = []corev1.EnvVar{{Name: p.env, Value: credentialsDir + "/" + p.key}}
	}
	c.volume = &corev1.SecretVolumeSource{SecretName: ref.Name, Items: []corev1.KeyToPath{{Key: key, Path: p.key}}}
	return c, in.checkValues(secret, p.file, key), nil
}

// checkValues refuses a credential that an editor or a shell has damaged. The pod reads it as it is, from a file or a variable.
func (in *instance) checkValues(secret *corev1.Secret, isFile bool, keys ...string) *step.Problem {
	for _, key := range keys {
		if damage := in.damage(string(secret.Data[key]), isFile); damage != "" {
			return invalid("the key %s of the Secret %s %s", key, in.Provider.Credentials.Name, damage)
		}
	}
	return nil
}

func (in *instance) damage(value string, isFile bool) string {
	switch {
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
		return "is not UTF-8, and may be UTF-16: save it as UTF-8"
	case strings.ContainsRune(value, '\uFEFF'):
		return "has a byte order mark (BOM): save it as UTF-8 without one"
	case in.Provider.Type == rfc2136 && strings.ContainsAny(value, " \t\u00a0\"';"):
		return "has a space, a quote or a semicolon: give the TSIG secret alone, in base64"
	case in.Provider.Type == rfc2136 || in.Provider.Type == cloudflare || isFile:
		// external-dns itself skips a line break in these.
		return ""
	case strings.TrimSpace(value) != value:
		return "starts or ends with a space or a line break: remove it"
	}
	return ""
}

// awsKeyPair also takes the lower-case keys of OpenShift's cloud credentials.
func awsKeyPair(secret string, has func(key string) bool) []corev1.EnvVar {
	const id, key = "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"
	for _, spell := range []func(string) string{strings.ToUpper, strings.ToLower} {
		if has(spell(id)) && has(spell(key)) {
			return []corev1.EnvVar{workload.FromSecret(id, secret, spell(id)), workload.FromSecret(key, secret, spell(key))}
		}
	}
	return nil
}
