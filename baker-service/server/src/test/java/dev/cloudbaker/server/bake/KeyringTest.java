package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloudbaker.pack.signature.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyringTest {
    private final SigningKey current = SigningKey.generate();
    private final SigningKey other = SigningKey.generate();

    @TempDir
    Path folder;

    @Test
    void aFileSavedOnWindowsWithCommentsReadsAsACleanOne() throws IOException {
        Keyring keyring = read("\uFEFF# current\r\n  " + current.secret() + " \r\n\r\n"
                + other.verifyingKey().publicKey() + " # retired");

        assertThat(keyring.signingKey().verifyingKey()).isEqualTo(current.verifyingKey());
        assertThat(keyring.listed().keys()).containsExactly(current.verifyingKey(), other.verifyingKey());
    }

    @Test
    void aBadLineIsNamedAndNotShown() {
        String cut = other.secret().substring(4);

        assertThatThrownBy(() -> read(current.secret() + "\n" + cut))
                .hasMessageContaining("line 2")
                .hasMessageNotContaining(cut.substring(20, 50));
        assertThatThrownBy(() -> read(other.verifyingKey().publicKey()))
                .hasMessageContaining("line 1: Not a signing key");
        assertThatThrownBy(() -> read("# none")).hasMessageContaining("baker keygen");
    }

    private Keyring read(String text) throws IOException {
        return Keyring.read(Files.writeString(folder.resolve(Keyring.FILE), text));
    }
}
