package dev.cloudbaker.pack.signature;

import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.InvalidPackException;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** The content of {@code manifest.sig}: which key signed the manifest's bytes, and the signature in Base64. */
public record PackSignature(String keyId, String signature) {
    static final String ALGORITHM = "Ed25519";

    public PackSignature {
        Objects.requireNonNull(keyId, "keyId");
        Objects.requireNonNull(signature, "signature");
    }

    /** The pack's signature, not yet verified, if it has one. */
    public static Optional<PackSignature> of(Pack pack) throws InvalidPackException {
        if (!pack.names().contains(Entries.SIGNATURE)) {
            return Optional.empty();
        }
        byte[] entry = pack.bytes(Entries.SIGNATURE);
        try {
            PackSignature signature = Json.MAPPER.readValue(entry, PackSignature.class);
            // No hash covers this entry, so it may hold nothing but the signature.
            if (signature != null && Arrays.equals(entry, Json.bytes(signature))) {
                return Optional.of(signature);
            }
        } catch (IOException e) {
            throw new InvalidPackException(pack.file(), "has a signature that cannot be read. Download it again");
        }
        throw new InvalidPackException(pack.file(), "is padded out: its signature entry holds other data");
    }
}
