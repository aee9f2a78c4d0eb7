package controlplane

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"github.com/frontage-io/frontage/test/sandbox/proc"
)

// Identity is an API server's address, certificate and admin credential. A
// control plane that replaces another keeps its Identity, so clients carry on.
type Identity struct {
	// Kubeconfig is the path of the admin's kubeconfig.
	Kubeconfig string

	port        int
	certificate []byte
	key         []byte
	adminToken  string
}

// NewIdentity makes an Identity and writes its admin's kubeconfig.
func NewIdentity(kubeconfig string) (Identity, error) {
	id := Identity{Kubeconfig: kubeconfig, adminToken: rand.Text()}
	var err error
	id.port, err = proc.FreePort()
	if err != nil {
		return Identity{}, err
	}
	id.certificate, id.key, err = cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err != nil {
		return Identity{}, fmt.Errorf("cannot make the API server's certificate: %w", err)
	}
	return id, id.writeKubeconfig(kubeconfig, "default", id.adminToken)
}

func (id Identity) writeKubeconfig(path, namespace, token string) error {
	const name = "frontage-sandbox"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: "https://" + proc.Loopback(id.port), CertificateAuthorityData: id.certificate}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: namespace}},
		CurrentContext: name,
	}, path)
}

// writeServerFiles writes the files that the API server's flags name.
func (id Identity) writeServerFiles(dir string) error {
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	proxyCertificate, proxyKey, err := newFrontProxy()
	if err != nil {
		return err
	}
	for name, content := range map[string][]byte{
		"front-proxy.crt":      proxyCertificate,
		"front-proxy.key":      proxyKey,
		"server.crt":           id.certificate,
		"server.key":           id.key,
		"service-accounts.key": signingKey,
		"tokens.csv":           []byte(id.adminToken + ",admin,admin,system:masters\n"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
