package dev.cloudbaker.pack.signature;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cloudbaker.pack.container.Digests;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;

/**
 * A public key, as {@code GET /keys} lists it and a game pins it.
 *
 * @param publicKey X.509 SubjectPublicKeyInfo, in Base64
 */
public record VerifyingKey(String publicKey) {
    public VerifyingKey {
        decode(publicKey);
    }

    /** The first 16 hex digits of the key's SHA-256. */
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public String keyId() {
        return Digests.sha256(ByteBuffer.wrap(Base64.getDecoder().decode(publicKey)))
                .substring(0, 16);
    }

    boolean signed(byte[] message, String signature) {
        try {
            Signature verifier = Signature.getInstance(PackSignature.ALGORITHM);
            verifier.initVerify(decode(publicKey));
            verifier.update(message);
            return verifier.verify(Base64.getDecoder().decode(signature));
        } catch (SignatureException | IllegalArgumentException malformed) {
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java platform cannot verify Ed25519", e);
        }
    }

    private static PublicKey decode(String base64) {
        try {
            return KeyFactory.getInstance(PackSignature.ALGORITHM)
                    .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(base64)));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Not an Ed25519 public key in Base64: copy publicKey from /api/v1/keys", e);
        }
    }
}
