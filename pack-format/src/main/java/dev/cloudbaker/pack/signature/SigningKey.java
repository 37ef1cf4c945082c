package dev.cloudbaker.pack.signature;

import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;

/** A private key that signs packs. */
public final class SigningKey {
    private final PrivateKey privateKey;
    private final VerifyingKey verifyingKey;

    private SigningKey(PrivateKey privateKey, VerifyingKey verifyingKey) {
        this.privateKey = privateKey;
        this.verifyingKey = verifyingKey;
    }

    /** A new random key. */
    public static SigningKey generate() {
        try {
            KeyPair pair = KeyPairGenerator.getInstance(PackSignature.ALGORITHM).generateKeyPair();
            return new SigningKey(
                    pair.getPrivate(),
                    new VerifyingKey(
                            Base64.getEncoder().encodeToString(pair.getPublic().getEncoded())));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This Java platform has no Ed25519", e);
        }
    }

    /** The key that {@link #secret} wrote. */
    public static SigningKey parse(String secret) {
        String[] halves = secret.trim().split(":", 2);
        try {
            PrivateKey key = KeyFactory.getInstance(PackSignature.ALGORITHM)
                    .generatePrivate(new PKCS8EncodedKeySpec(Base64.getDecoder().decode(halves[0])));
            SigningKey parsed = new SigningKey(key, new VerifyingKey(halves[halves.length - 1]));
            if (!parsed.verifyingKey.signed(new byte[0], parsed.signature(new byte[0]))) {
                throw new IllegalArgumentException("Its halves belong to different keys");
            }
            return parsed;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Not a signing key: expected PKCS #8 and X.509 halves in Base64, joined by a colon", e);
        }
    }

    /** The whole key as one line of text, to be kept secret. */
    public String secret() {
        return Base64.getEncoder().encodeToString(privateKey.getEncoded()) + ":" + verifyingKey.publicKey();
    }

    public VerifyingKey verifyingKey() {
        return verifyingKey;
    }

    /** Writes a signed copy of a pack to another file. */
    public void sign(Pack pack, Path target) throws IOException {
        PackSignature signature = new PackSignature(verifyingKey.keyId(), signature(pack.bytes(Entries.MANIFEST)));
        pack.copyWithSignature(Json.bytes(signature), target);
    }

    private String signature(byte[] message) {
        try {
            Signature signer = Signature.getInstance(PackSignature.ALGORITHM);
            signer.initSign(privateKey);
            signer.update(message);
            return Base64.getEncoder().encodeToString(signer.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java platform cannot sign with Ed25519", e);
        }
    }
}
