package harness

import (
	"context"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/frontage-io/frontage/test/sandbox"
)

// A Peer is another installation beside the sandbox, and an admin's client for it.
type Peer struct {
	*sandbox.Peer
	Kube client.Client
}

// StartPeer starts a Peer whose provider polls at an interval. Its logs are in a folder of that name among the sandbox's.
func (s *Sandbox) StartPeer(ctx context.Context, name string, poll time.Duration) (Peer, error) {
	p, err := sandbox.StartPeer(ctx, sandbox.PeerOptions{Root: s.Root, Dir: s.dir, Name: name, Poll: poll})
	if err != nil {
		return Peer{}, err
	}
	config, err := clientcmd.BuildConfigFromFlags("", p.Kubeconfig)
	if err != nil {
		p.Stop()
		return Peer{}, err
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	kube, err := client.New(config, client.Options{Scheme: s.Kube.Scheme()})
	if err != nil {
		p.Stop()
		return Peer{}, err
	}
	return Peer{p, kube}, nil
}
