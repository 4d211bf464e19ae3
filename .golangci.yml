version: "2"
run:
  build-tags: [all, shared]
  allow-parallel-runners: true
linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable: [copyloopvar, errorlint, misspell, nolintlint, revive, unconvert]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # The WebSocket library goes on under another name. In the server, only one package may import it.
      - path: ^(hub/internal/socket|e2e|docs)/|_test\.go
        text: "SA1019: .*coder now maintains"
      # Tests quote the Italian and French texts.
      - path: _test\.go
        linters: [misspell]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
