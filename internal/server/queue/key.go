package queue

import (
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/judge/judge/internal/util/files"
)

const shortestKey, longestKey = 26, 1024

// KeyFile returns where a data folder has the workers' key.
func KeyFile(dataDir string) string { return filepath.Join(dataDir, "worker.key") }

// ReadKey returns the key in a file.
func ReadKey(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, longestKey+1))
	if err != nil {
		return "", err
	}
	if err := CheckKey(string(data)); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(data), nil
}

// CheckKey refuses what cannot be a workers' key. Space around it does not count.
func CheckKey(key string) error {
	if words := strings.Fields(key); len(words) != 1 || len(words[0]) < shortestKey || len(key) > longestKey {
		return fmt.Errorf("not a workers' key, which is one word of %d to %d characters; "+
			"the server has it in worker.key in its data folder", shortestKey, longestKey)
	}
	return nil
}

// ensureKey returns the key in a file, and makes one if there is no file.
func ensureKey(path string) (string, error) {
	if key, err := ReadKey(path); !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	key := rand.Text() + rand.Text()
	if err := files.WritePrivate(path, []byte(key+"\n")); err != nil {
		return "", err
	}
	return key, nil
}

// secrets are derived from the workers' key. Knowing one of them reveals nothing about the others.
type secrets struct {
	// name keeps one judge's subjects and stream apart from another's. Token opens the embedded server.
	name, token string
	aead        cipher.AEAD
}

func newSecrets(key string) *secrets {
	derive := func(purpose string, size int) []byte {
		// Only a wrong size could make this fail.
		derived, _ := hkdf.Key(sha256.New, []byte(strings.TrimSpace(key)), nil, "judge "+purpose, size)
		return derived
	}
	aead, _ := chacha20poly1305.NewX(derive("sealing", chacha20poly1305.KeySize)) // likewise
	return &secrets{hex.EncodeToString(derive("name", 8)), hex.EncodeToString(derive("token", 32)), aead}
}

func (s *secrets) stream() string             { return "judge-" + s.name }
func (s *secrets) subject(verb string) string { return "judge." + s.name + "." + verb }

// seal encrypts a message, which then opens only with the same binding.
func (s *secrets) seal(binding string, plain []byte) []byte {
	nonce := make([]byte, nonceSize, nonceSize+len(plain)+s.aead.Overhead())
	rand.Read(nonce)
	return s.aead.Seal(nonce, nonce, plain, []byte(binding))
}

func (s *secrets) open(binding string, sealed []byte) ([]byte, error) {
	if len(sealed) < nonceSize {
		return nil, errors.New("the message is not sealed")
	}
	return s.aead.Open(nil, sealed[:nonceSize], sealed[nonceSize:], []byte(binding))
}

const nonceSize = chacha20poly1305.NonceSizeX

// replyBinding ties a reply to the one sealed request that it answers.
func replyBinding(subject string, request []byte) string {
	return subject + " reply " + string(request[:nonceSize])
}
