// Command acme-solver is a DNS-01 solver for cert-manager, which writes through Frontage's Records.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/frontage-io/frontage/apis"
	"github.com/frontage-io/frontage/internal/acme"
	"github.com/frontage-io/frontage/internal/version"
)

// timeout bounds reading a request's headers, each call to the API server, and finishing the calls in progress.
const timeout = 25 * time.Second

type flags struct {
	Version kong.VersionFlag `help:"Print the version."`

	Address     string `default:":10250" help:"Address for HTTPS."`
	TLSCertsDir string `required:"" help:"Folder with tls.crt and tls.key, which are read again when they change."`
}

func main() {
	var f flags
	k := kong.Parse(&f, kong.Description("Frontage's DNS-01 solver for cert-manager."), kong.Vars{"version": version.String()})
	k.FatalIfErrorf(f.run())
}

func (f flags) run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	ctrllog.SetLogger(logr.FromSlogHandler(log.Handler()))

	kube, err := connect()
	if err != nil {
		return fmt.Errorf("cannot connect to Kubernetes: %w", err)
	}
	frontProxy := &acme.FrontProxy{Kube: kube}
	if err := frontProxy.Load(ctx); err != nil {
		return err
	}
	certificate, err := certwatcher.New(filepath.Join(f.TLSCertsDir, "tls.crt"), filepath.Join(f.TLSCertsDir, "tls.key"))
	if err != nil {
		return fmt.Errorf("cannot read the serving certificate: %w", err)
	}
	server := &http.Server{
		Addr:              f.Address,
		Handler:           acme.Server{Solver: acme.Solver{Kube: kube}, FrontProxy: frontProxy, Log: log}.Handler(),
		TLSConfig:         &tls.Config{GetCertificate: certificate.GetCertificate, ClientAuth: tls.RequestClientCert, MinVersion: tls.VersionTLS12},
		ReadHeaderTimeout: timeout,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}

	g, ctx := errgroup.WithContext(ctx)
	go frontProxy.Follow(ctx, log)
	g.Go(func() error { return certificate.Start(ctx) })
	g.Go(func() error {
		if err := server.ListenAndServeTLS("", ""); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	g.Go(func() error {
		<-ctx.Done()
		limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
		defer cancel()
		return server.Shutdown(limited)
	})
	return g.Wait()
}

func connect() (client.Client, error) {
	scheme := runtime.NewScheme()
	rest, err := config.GetConfig()
	if err := errors.Join(err, clientgoscheme.AddToScheme(scheme), apis.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	rest.Timeout = timeout
	return client.New(rest, client.Options{Scheme: scheme})
}
