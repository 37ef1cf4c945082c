package dev.cloudbaker.server.bake;

import dev.cloudbaker.pack.signature.SigningKey;
import dev.cloudbaker.pack.signature.TrustedKeys;
import dev.cloudbaker.pack.signature.VerifyingKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The key file: one key a line, with {@code #} comments. The first signs. The others, whole or only their public half,
 * are still listed, so that what they signed stays valid and games can pin the next key ahead of its use.
 */
record Keyring(SigningKey signingKey, TrustedKeys listed) {
    static final String FILE = "signing.keys";

    static Keyring read(Path file) throws IOException {
        List<String> lines =
                Files.readString(file).replace("\uFEFF", "").lines().toList();
        SigningKey signing = null;
        Set<VerifyingKey> listed = new LinkedHashSet<>();
        for (int i = 0; i < lines.size(); i++) {
            String key = lines.get(i).replaceFirst("#.*", "").strip();
            if (key.isEmpty()) {
                continue;
            }
            try {
                if (signing == null) {
                    signing = SigningKey.parse(key);
                }
                listed.add(key.contains(":") ? SigningKey.parse(key).verifyingKey() : new VerifyingKey(key));
            } catch (IllegalArgumentException e) {
                throw new IOException(file + ", line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        if (signing == null) {
            throw new IOException(file + " holds no key: 'baker keygen' prints one");
        }
        return new Keyring(signing, new TrustedKeys(List.copyOf(listed)));
    }
}
