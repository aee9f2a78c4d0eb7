package remote

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/frontage-io/frontage/internal/fault"
)

const (
	secret = "s3cr3t"
	server = "server: https://api.example:6443"
)

func kubeconfig(cluster, user string) string {
	return fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: c
contexts:
- {name: c, context: {cluster: c, user: u}}
- {name: unused, context: {cluster: unused, user: unused}}
clusters:
- {name: c, cluster: {%s}}
- {name: unused, cluster: {server: "http://other.example", certificate-authority: /ca.crt}}
users:
- {name: u, user: {%s}}
- {name: unused, user: {exec: {command: aws}}}
`, cluster, user)
}

// keyPair returns a certificate and its key as a kubeconfig has them.
func keyPair(t *testing.T) (certificate, key string) {
	t.Helper()
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	public, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, private.Public(), private)
	must(t, err)
	der, err := x509.MarshalECPrivateKey(private)
	must(t, err)
	encode := func(kind string, der []byte) string {
		return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return encode("CERTIFICATE", public), encode("EC PRIVATE KEY", der)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKubeconfigAsUsersSaveIt(t *testing.T) {
	plain := kubeconfig(server, "token: "+secret)
	asJSON, err := yaml.YAMLToJSON([]byte(plain))
	must(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	must(t, err)
	for name, text := range map[string]string{
		"Plain": plain, "JSON": string(asJSON), "UTF16": wide,
		"BOMAndCRLF":     "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"BOMBeforeJSON":  "\ufeff" + string(asJSON),
		"TokenFromAFile": kubeconfig(server, `token: "`+secret+`\n"`),
		"EmptySettings":  kubeconfig(server+`, insecure-skip-tls-verify: false, proxy-url: ""`, "exec: null, token: "+secret),
		"OnlyContext":    strings.NewReplacer("current-context: c\n", "", "- {name: unused, context: {cluster: unused, user: unused}}\n", "").Replace(plain),
	} {
		k, err := ParseKubeconfig([]byte(text))
		if err != nil || k.token != secret || k.server.Host != "api.example:6443" || !IsKubeconfig([]byte(text)) {
			t.Errorf("%s gives %+v, %v", name, k, err)
		}
	}
}

func TestKubeconfigOfClusterAPI(t *testing.T) {
	certificate, key := keyPair(t)
	k, err := ParseKubeconfig([]byte(kubeconfig(server+", tls-server-name: kubernetes, certificate-authority-data: "+certificate,
		"client-certificate-data: "+certificate+", client-key-data: "+key)))
	if err != nil || len(k.tls.Certificates) != 1 || k.tls.RootCAs == nil || k.tls.ServerName != "kubernetes" || k.tls.InsecureSkipVerify {
		t.Errorf("got %+v, %v", k, err)
	}
}

func TestKubeconfigIsRefused(t *testing.T) {
	t.Setenv("KUBERNETES_MASTER", "https://api.example")
	certificate, _ := keyPair(t)
	_, otherKey := keyPair(t)
	const token = "token: " + secret
	user := func(settings string) string { return kubeconfig(server, token+", "+settings) }
	cluster := func(settings string) string { return kubeconfig(settings, token) }
	for name, tc := range map[string]struct {
		text  string
		class fault.Class
		says  string
	}{
		"Exec":            {user("exec: {command: " + secret + "}"), fault.Forbidden, "exec"},
		"AuthProvider":    {user("auth-provider: {name: oidc}"), fault.Forbidden, "auth-provider"},
		"TokenFile":       {user("tokenFile: /" + secret), fault.Forbidden, "tokenFile"},
		"CertificateFile": {user("client-certificate: a"), fault.Forbidden, "client-certificate names"},
		"KeyFile":         {user("client-key: a"), fault.Forbidden, "client-key names"},
		"Password":        {user("username: a, password: " + secret), fault.Forbidden, "password"},
		"As":              {user("as: admin"), fault.Forbidden, "impersonate"},
		"AsGroups":        {user("as-groups: [admins]"), fault.Forbidden, "impersonate"},
		"AllAtOnce":       {user("exec: {command: a}, tokenFile: b"), fault.Forbidden, "token; tokenFile"},
		"CAFile":          {cluster(server + ", certificate-authority: a"), fault.Forbidden, "certificate-authority names"},
		"Proxy":           {cluster(server + ", proxy-url: http://me:" + secret + "@proxy.example"), fault.Forbidden, "proxy-url"},
		"Insecure":        {cluster(server + ", insecure-skip-tls-verify: true"), fault.Forbidden, "insecure-skip-tls-verify"},
		"NoTLS":           {cluster("server: http://api.example"), fault.InvalidSpec, "https://"},
		"NoServer":        {cluster(""), fault.InvalidSpec, "https://"},
		"UserInServer":    {cluster("server: https://me:" + secret + "@api.example"), fault.InvalidSpec, "without a user"},
		"QueryInServer":   {cluster(`server: "https://api.example/a?` + secret + `"`), fault.InvalidSpec, "a query"},
		"BadCA":           {cluster(server + ", certificate-authority-data: YQ=="), fault.InvalidSpec, "no certificate"},
		"WrongKey":        {user("client-certificate-data: " + certificate + ", client-key-data: " + otherKey), fault.InvalidSpec, "its key"},
		"NoCredential":    {kubeconfig(server, ""), fault.InvalidSpec, "no credential"},
		"BrokenToken":     {kubeconfig(server, `token: "a\r\n`+secret+`"`), fault.InvalidSpec, "one line"},
		"NoContext":       {strings.Replace(cluster(server), "current-context: c", "", 1), fault.InvalidSpec, "current-context"},
		"NoUser":          {strings.Replace(cluster(server), "user: u}", "user: "+secret+"}", 1), fault.InvalidSpec, "current-context"},
		"Empty":           {"", fault.InvalidSpec, "current-context"},
		"OnlyAToken":      {secret, fault.InvalidSpec, "not a kubeconfig"},
		"WrongType":       {cluster(server + ", certificate-authority-data: " + secret), fault.InvalidSpec, "not a kubeconfig"},
		"Aliases":         {cluster(server) + "a: &a [x]\nb: [*a, *a]\n", fault.InvalidSpec, "aliases"},
		"TooLarge":        {cluster(server) + strings.Repeat("#", MaxKubeconfig), fault.InvalidSpec, "256 KiB"},
	} {
		_, err := ParseKubeconfig([]byte(tc.text))
		if fault.ClassOf(err) != tc.class || !strings.Contains(err.Error(), tc.says) || strings.Contains(err.Error(), secret) {
			t.Errorf("%s gives %v; want %s, with %q and nothing of the text", name, err, tc.class, tc.says)
		}
	}
}
