// Pins the release of Argo CD whose CRD the tests use. Nothing is built from it.
module github.com/frontage-io/frontage/tools/argo-cd

go 1.26.8

require github.com/argoproj/argo-cd/v3 v3.5.13
