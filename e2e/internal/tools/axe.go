package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Axe returns the source of axe-core, the accessibility checker, at the version
// and checksum in package-lock.json. It fetches the package once, and needs no Node.
func Axe() (string, error) {
	version, integrity, err := locked("axe-core")
	if err != nil {
		return "", err
	}
	file := "axe-core-" + version + ".tgz"
	path, err := Cache(file)
	if err != nil {
		return "", err
	}
	archive, err := os.ReadFile(path)
	if err != nil || checksum(archive) != integrity {
		if archive, err = download(registry() + "/axe-core/-/" + file); err != nil {
			return "", fmt.Errorf("fetching axe-core: %w", err)
		}
		if got := checksum(archive); got != integrity {
			return "", fmt.Errorf("%s has checksum %s, but package-lock.json says %s", file, got, integrity)
		}
		if err := os.WriteFile(path, archive, 0o644); err != nil {
			return "", err
		}
	}
	return unpack(archive, "package/axe.min.js")
}

func locked(name string) (version, integrity string, err error) {
	root, err := Root()
	if err != nil {
		return "", "", err
	}
	data, err := os.ReadFile(filepath.Join(root, "package-lock.json"))
	if err != nil {
		return "", "", err
	}
	var lock struct {
		Packages map[string]struct{ Version, Integrity string }
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return "", "", fmt.Errorf("reading package-lock.json: %w", err)
	}
	p, ok := lock.Packages["node_modules/"+name]
	if !ok {
		return "", "", fmt.Errorf("package-lock.json has no %s", name)
	}
	return p.Version, p.Integrity, nil
}

// registry is the one that npm would use, whether or not npm is installed.
func registry() string {
	url := os.Getenv("NPM_CONFIG_REGISTRY")
	if url == "" {
		out, _ := exec.Command("npm", "config", "get", "registry").Output()
		url = strings.TrimSpace(string(out))
	}
	if url == "" {
		url = "https://registry.npmjs.org"
	}
	return strings.TrimSuffix(url, "/")
}

func checksum(data []byte) string {
	sum := sha512.Sum512(data)
	return "sha512-" + base64.StdEncoding.EncodeToString(sum[:])
}

func download(url string) ([]byte, error) {
	resp, err := (&http.Client{Timeout: 2 * time.Minute}).Get(url)
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", url, resp.Status)
	}
	return io.ReadAll(resp.Body)
}

func unpack(archive []byte, name string) (string, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return "", err
	}
	for files := tar.NewReader(zipped); ; {
		header, err := files.Next()
		if err != nil {
			return "", fmt.Errorf("looking for %s: %w", name, err)
		}
		if header.Name == name {
			data, err := io.ReadAll(files)
			return string(data), err
		}
	}
}
