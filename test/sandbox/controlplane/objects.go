package controlplane

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ApplyYAML applies every object of a manifest, server-side, after any edits. An edit drops an object by clearing it.
func (cp *ControlPlane) ApplyYAML(ctx context.Context, manifest []byte, edits ...func(*unstructured.Unstructured)) error {
	documents := yaml.NewYAMLToJSONDecoder(bytes.NewReader(manifest))
	for {
		var u unstructured.Unstructured
		if err := documents.Decode(&u.Object); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read YAML: %w", err)
		}
		if len(u.Object) == 0 {
			continue
		}
		for _, edit := range edits {
			edit(&u)
		}
		if len(u.Object) == 0 {
			continue
		}
		if err := cp.Apply(ctx, client.ApplyConfigurationFromUnstructured(&u), client.FieldOwner("sandbox"), client.ForceOwnership); err != nil {
			return fmt.Errorf("cannot apply %s %s: %w", u.GetKind(), u.GetName(), err)
		}
	}
}

// WriteKubeconfig writes a kubeconfig that has only a ServiceAccount's rights.
func (cp *ControlPlane) WriteKubeconfig(ctx context.Context, path, namespace, serviceAccount string) error {
	// Nothing renews the token, so it lasts as long as the server's certificate.
	const lifetime = 365 * 24 * time.Hour
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: serviceAccount}}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(lifetime.Seconds()))}}
	if err := cp.SubResource("token").Create(ctx, account, request); err != nil {
		return fmt.Errorf("cannot get a token for ServiceAccount %s/%s: %w", namespace, serviceAccount, err)
	}
	return cp.writeKubeconfig(path, namespace, request.Status.Token)
}
