// Command cert-manager runs cert-manager's own code in the sandbox: its controllers, whose released
// program is in a module that cannot be installed, and its test fixture for DNS-01 solvers.
package main

import (
	"context"
	"flag"
	"log"
)

func main() {
	kubeconfig := flag.String("kubeconfig-file", "", "The kubeconfig of cert-manager's ServiceAccount.")
	nameserver := flag.String("nameserver", "", "The only name server that is asked, as host:port.")
	namespace := flag.String("fixture-namespace", "", "Run the fixture, with its Challenges in this namespace, in place of the controllers.")
	name := flag.String("fixture-name", "", "The name that the fixture wants a certificate for.")
	zone := flag.String("fixture-zone", "", "The zone of that name.")
	flag.Parse()
	// Left to themselves, the fixture would ask a public resolver, and the controllers the machine's.
	if *kubeconfig == "" || *nameserver == "" {
		log.Fatal("--kubeconfig-file and --nameserver are required")
	}
	if *namespace != "" {
		runFixture(*kubeconfig, *nameserver, *namespace, *name, *zone)
		return
	}
	log.Fatal(runControllers(context.Background(), *kubeconfig, *nameserver))
}
