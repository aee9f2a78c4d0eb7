package remote

import (
	"crypto/tls"
	"crypto/x509"
	"maps"
	"net/url"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/frontage-io/frontage/internal/fault"
)

// MaxKubeconfig is the size of the largest kubeconfig that is read.
const MaxKubeconfig = 256 << 10

// A Kubeconfig is all that is taken from one: an address, and a credential for
// it. No client is made by Kubernetes' own loader, which would run programs,
// read the provider's files, and fall back to the provider's identity.
type Kubeconfig struct {
	server *url.URL
	tls    *tls.Config
	token  string
}

// IsKubeconfig reports whether a text is meant as a kubeconfig, though it may be refused.
func IsKubeconfig(text []byte) bool {
	config, err := load(text)
	return err == nil && len(config.Clusters) > 0
}

// ParseKubeconfig reads the current context of a tenant's kubeconfig. Its errors repeat nothing of the text.
func ParseKubeconfig(text []byte) (*Kubeconfig, error) {
	config, err := load(text)
	if err != nil {
		return nil, err
	}
	context := config.Contexts[config.CurrentContext]
	if config.CurrentContext == "" && len(config.Contexts) == 1 {
		context = slices.Collect(maps.Values(config.Contexts))[0]
	}
	if context == nil || config.Clusters[context.Cluster] == nil || config.AuthInfos[context.AuthInfo] == nil {
		return nil, fault.InvalidSpec.Errorf("its current-context does not lead to a cluster and a user: write it with kubectl config view --minify --flatten")
	}
	cluster, user := config.Clusters[context.Cluster], config.AuthInfos[context.AuthInfo]
	if err := refuse(cluster, user); err != nil {
		return nil, err
	}
	k := &Kubeconfig{token: strings.TrimSpace(user.Token)}
	k.server, err = parseServer(cluster.Server)
	if err != nil {
		return nil, err
	}
	k.tls, err = parseTLS(cluster, user)
	if err != nil {
		return nil, err
	}
	switch {
	case k.token == "" && k.tls.Certificates == nil:
		return nil, fault.InvalidSpec.Errorf("its user has no credential: give it a token, or client-certificate-data and client-key-data")
	case strings.ContainsFunc(k.token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, fault.InvalidSpec.Errorf("its token has spaces, line breaks or invisible characters: paste it as one line")
	}
	return k, nil
}

func load(text []byte) (*api.Config, error) {
	if len(text) > MaxKubeconfig {
		return nil, fault.InvalidSpec.Errorf("it has more than %d KiB, which is the limit: write it with kubectl config view --minify --flatten", MaxKubeconfig>>10)
	}
	unreadable := fault.InvalidSpec.Errorf("it is not a kubeconfig in YAML or JSON: store the file itself, which kubectl create secret --from-file does")
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	var document yaml.Node
	if err != nil || yaml.Unmarshal(text, &document) != nil {
		return nil, unreadable
	}
	if hasAlias(&document) { // A few can stand for gigabytes.
		return nil, fault.InvalidSpec.Errorf("it has YAML aliases: write it with kubectl config view --minify --flatten")
	}
	config, err := clientcmd.Load(text)
	if err != nil {
		return nil, unreadable
	}
	return config, nil
}

func hasAlias(n *yaml.Node) bool {
	return n.Kind == yaml.AliasNode || slices.ContainsFunc(n.Content, hasAlias)
}

// refuse names every setting that would have the provider do more than call the server with the credential that is given.
func refuse(cluster *api.Cluster, user *api.AuthInfo) error {
	const (
		inline = "names a file: put its content in the kubeconfig, as kubectl config view --flatten does"
		token  = "give the user a ServiceAccount's token"
	)
	var found []string
	for _, setting := range []struct {
		set     bool
		message string
	}{
		{user.Exec != nil, "exec would run a program: " + token},
		{user.AuthProvider != nil, "auth-provider would use a plugin: " + token},
		{user.TokenFile != "", "tokenFile names a file: give the token itself"},
		{user.ClientCertificate != "", "client-certificate " + inline},
		{user.ClientKey != "", "client-key " + inline},
		{cluster.CertificateAuthority != "", "certificate-authority " + inline},
		{user.Username != "" || user.Password != "", "username and password are not accepted: " + token},
		{
			user.Impersonate != "" || user.ImpersonateUID != "" || len(user.ImpersonateGroups) > 0 || len(user.ImpersonateUserExtra) > 0,
			"as, as-uid, as-groups and as-user-extra impersonate another user: give that user's own credential",
		},
		{cluster.ProxyURL != "", "proxy-url is a second address: remove it, and have the platform team set the provider's HTTPS_PROXY"},
		{cluster.InsecureSkipTLSVerify, "insecure-skip-tls-verify would let anyone answer for the cluster: give certificate-authority-data"},
	} {
		if setting.set {
			found = append(found, setting.message)
		}
	}
	if found != nil {
		return fault.Forbidden.Errorf("%s", strings.Join(found, "; "))
	}
	return nil
}

// parseServer allows a path, which a gateway to several clusters has.
func parseServer(text string) (*url.URL, error) {
	server, err := url.Parse(strings.TrimSpace(text))
	if err != nil || server.Scheme != "https" || server.Hostname() == "" || server.User != nil || strings.ContainsAny(text, "?#") {
		return nil, fault.InvalidSpec.Errorf("its server is not like https://HOST:PORT: give one with TLS, and without a user, a query or a fragment")
	}
	return server, nil
}

func parseTLS(cluster *api.Cluster, user *api.AuthInfo) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: cluster.TLSServerName}
	if len(cluster.CertificateAuthorityData) > 0 {
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(cluster.CertificateAuthorityData) {
			return nil, fault.InvalidSpec.Errorf("its certificate-authority-data has no certificate: give PEM, in base64")
		}
	}
	if len(user.ClientCertificateData)+len(user.ClientKeyData) > 0 {
		pair, err := tls.X509KeyPair(user.ClientCertificateData, user.ClientKeyData)
		if err != nil {
			return nil, fault.InvalidSpec.Errorf("its client-certificate-data and client-key-data are not a certificate and its key: give both as PEM, in base64")
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
