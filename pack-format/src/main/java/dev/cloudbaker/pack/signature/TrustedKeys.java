package dev.cloudbaker.pack.signature;

import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.InvalidPackException;
import dev.cloudbaker.pack.container.Pack;
import java.util.List;

/** The keys that a game pins. */
public record TrustedKeys(List<VerifyingKey> keys) {
    public TrustedKeys {
        keys = List.copyOf(keys);
    }

    /**
     * Checks that one of these keys signed the pack.
     *
     * @throws InvalidPackException if it is unsigned, signed by another key, or not what was signed
     */
    public void verify(Pack pack) throws InvalidPackException {
        PackSignature signature = PackSignature.of(pack)
                .orElseThrow(
                        () -> new InvalidPackException(pack.file(), "is not signed. Only packs from the service are"));
        VerifyingKey key = keys.stream()
                .filter(candidate -> candidate.keyId().equals(signature.keyId()))
                .findFirst()
                .orElseThrow(() -> new InvalidPackException(
                        pack.file(), "is signed by key " + signature.keyId() + ", which is not trusted"));
        if (!key.signed(pack.bytes(Entries.MANIFEST), signature.signature())) {
            throw new InvalidPackException(
                    pack.file(), "has been altered: its signature does not match. Download it again");
        }
    }
}
