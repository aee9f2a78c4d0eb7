package remote

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

// Cluster API's kubeconfigs have a certificate, and no token.
func TestAClientCertificateIsPresented(t *testing.T) {
	api := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, `{"kind": "APIVersions"}`)
	}))
	api.TLS, api.Config.ErrorLog = &tls.Config{ClientAuth: tls.RequireAnyClientCert}, log.New(io.Discard, "", 0)
	api.StartTLS()
	defer api.Close()
	authority := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: api.Certificate().Raw}))
	certificate, key := keyPair(t)
	for user, want := range map[string]bool{"client-certificate-data: " + certificate + ", client-key-data: " + key: true, "token: " + secret: false} {
		config, err := ParseKubeconfig([]byte(kubeconfig("server: '"+api.URL+"', certificate-authority-data: "+authority, user)))
		must(t, err)
		if err := newClient(config, time.Minute).isKubernetes(t.Context()); (err == nil) != want {
			t.Errorf("with %.23s, the call returns %v", user, err)
		}
	}
}
