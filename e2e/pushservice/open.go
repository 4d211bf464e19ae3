package pushservice

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

func (s *Subscription) open(header http.Header, body []byte) (m Message, err error) {
	m = Message{Header: header, At: time.Now()}
	if _, err := strconv.ParseUint(header.Get("TTL"), 10, 31); err != nil || header.Get("Content-Encoding") != "aes128gcm" {
		return m, fmt.Errorf("its TTL or its encoding is wrong: %v", header)
	}
	if m.Subject, err = s.verify(header.Get("Authorization")); err != nil {
		return m, err
	}
	if m.Payload, err = s.decrypt(body); err != nil {
		return m, err
	}
	return m, json.Unmarshal(m.Payload, &m)
}

var vapid = regexp.MustCompile(`^vapid t=([\w-]+\.([\w-]+))\.([\w-]{86}), ?k=([\w-]+)$`)

// verify checks the token in an Authorization header, and returns its subject.
func (s *Subscription) verify(authorization string) (string, error) {
	parts := vapid.FindStringSubmatch(authorization)
	if parts == nil || parts[4] != s.serverKey {
		return "", fmt.Errorf("%q is no VAPID header with the key %s", authorization, s.serverKey)
	}
	key, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), decode(parts[4]))
	if err != nil {
		return "", err
	}
	digest, signature := sha256.Sum256([]byte(parts[1])), decode(parts[3])
	if !ecdsa.Verify(key, digest[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])) {
		return "", errors.New("its signature is wrong")
	}
	var claims struct {
		Aud, Sub string
		Exp      int64
	}
	if err := json.Unmarshal(decode(parts[2]), &claims); err != nil {
		return "", err
	}
	life := time.Until(time.Unix(claims.Exp, 0))
	if claims.Aud != s.service.URL || life <= 0 || life > 24*time.Hour || !strings.HasPrefix(claims.Sub, "https://") {
		return "", fmt.Errorf("its claims are wrong: %+v", claims)
	}
	return claims.Sub, nil
}

// decode returns what it can read, and leaves it to the checks to refuse that.
func decode(text string) []byte {
	data, _ := base64.RawURLEncoding.DecodeString(text)
	return data
}

// decrypt opens a body of one record: salt, record size, the sender's key, and the sealed text.
func (s *Subscription) decrypt(body []byte) ([]byte, error) {
	const keyAt, sealedAt, most = 21, 86, 4096
	if len(body) < sealedAt || len(body) > most || body[keyAt-1] != sealedAt-keyAt || int(binary.BigEndian.Uint32(body[16:])) < len(body)-sealedAt {
		return nil, errors.New("its body is not one record")
	}
	salt, senderBytes := body[:16], body[keyAt:sealedAt]
	sender, err := ecdh.P256().NewPublicKey(senderBytes)
	if err != nil {
		return nil, err
	}
	shared, sharedErr := s.key.ECDH(sender)
	secret, secretErr := hkdf.Key(sha256.New, shared, s.auth, "WebPush: info\x00"+string(s.key.PublicKey().Bytes())+string(senderBytes), 32)
	key, keyErr := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: aes128gcm\x00", 16)
	nonce, nonceErr := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: nonce\x00", 12)
	block, blockErr := aes.NewCipher(key)
	if err := errors.Join(sharedErr, secretErr, keyErr, nonceErr, blockErr); err != nil {
		return nil, err
	}
	gcm, err := cipher.NewGCM(block)
	if err != nil {
		return nil, err
	}
	padded, err := gcm.Open(nil, nonce, body[sealedAt:], nil)
	if err != nil {
		return nil, err
	}
	plain, last := bytes.CutSuffix(bytes.TrimRight(padded, "\x00"), []byte{2})
	if !last {
		return nil, errors.New("its record is not marked as the last")
	}
	return plain, nil
}
