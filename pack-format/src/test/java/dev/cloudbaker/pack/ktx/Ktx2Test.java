package dev.cloudbaker.pack.ktx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cloudbaker.pack.profile.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Ktx2Test {
    private final List<byte[]> levels = randomLevels();
    private final byte[] file = Ktx2Writer.write(TextureFormat.ASTC_6X6, true, 20, 12, levels);

    @Test
    void everyLevelComesBackAsItWasWritten() throws IOException {
        Ktx2 texture = Ktx2.read(ByteBuffer.wrap(file));

        assertThat(List.of(texture.format(), texture.srgb(), texture.width(), texture.height(), texture.levels()))
                .containsExactly(TextureFormat.ASTC_6X6, true, 20, 12, 5);
        ByteBuffer target = ByteBuffer.allocateDirect(1000).position(7);
        for (int level = 0; level < texture.levels(); level++) {
            assertThat(texture.inflate(level, target)).isEqualTo(ByteBuffer.wrap(levels.get(level)));
        }
    }

    @Test
    void aFileThatIsCutShortAnywhereIsRefused() {
        for (int length = 0; length < file.length; length++) {
            ByteBuffer cut = ByteBuffer.wrap(file, 0, length);
            assertThatIOException().isThrownBy(() -> Ktx2.read(cut)).withMessageContaining("cut short");
        }
    }

    @Test
    void aChangedByteIsHarmlessOrAnIoException() {
        int refused = 0;
        for (int at = 0; at < file.length; at++) {
            byte[] changed = file.clone();
            changed[at] ^= (byte) 0x81;
            try {
                Ktx2 texture = Ktx2.read(ByteBuffer.wrap(changed));
                assertThat(texture.decode(0)).hasSize(4 * texture.width() * texture.height());
            } catch (IOException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void aBufferThatIsTooSmallIsNotWrittenTo() throws IOException {
        Ktx2 texture = Ktx2.read(ByteBuffer.wrap(file));

        assertThatIllegalArgumentException().isThrownBy(() -> texture.inflate(0, ByteBuffer.allocateDirect(127)));
    }

    private static List<byte[]> randomLevels() {
        List<byte[]> levels = new ArrayList<>();
        for (int level = 0; level < 5; level++) {
            levels.add(new byte[(int) TextureFormat.ASTC_6X6.levelBytes(20, 12, level)]);
            new Random(level).nextBytes(levels.get(level));
        }
        return levels;
    }
}
