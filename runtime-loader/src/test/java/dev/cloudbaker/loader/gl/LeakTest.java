package dev.cloudbaker.loader.gl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.loader.fixture.Games;
import dev.cloudbaker.loader.fixture.TinyPack;
import dev.cloudbaker.loader.fixture.TinyShow;
import dev.cloudbaker.loader.fixture.TinyTextures;
import dev.cloudbaker.loader.jukebox.Selection;
import dev.cloudbaker.loader.stage.View;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.opengl.GL33C;
import org.lwjgl.system.MemoryUtil;

class LeakTest {
    private static final List<IntPredicate> KINDS = List.of(
            GL33C::glIsBuffer,
            GL33C::glIsTexture,
            GL33C::glIsSampler,
            GL33C::glIsVertexArray,
            GL33C::glIsProgram,
            GL33C::glIsShader,
            GL33C::glIsFramebuffer,
            GL33C::glIsRenderbuffer);

    @Test
    void fiftyCyclesLeaveOpenGlsObjectsAndNativeMemoryWhereTheyBegan(@TempDir Path folder) throws Exception {
        List<Path> packs = TinyShow.packs(folder);
        // Every cycle compiles afresh, which software OpenGL does slowly, so most cycles show only one textured square.
        TinyPack square = new TinyPack("square", ModType.COSMETIC);
        int texture = square.texture(TinyTextures.halves(TextureFormat.ASTC_6X6, 96, -1, -1));
        square.square(square.add("/materials", "{'emissiveTexture':{'index':" + texture + "}}"), "{}");
        Selection small = Selection.unsigned(List.of(square.write(folder))).withView(View.OVERVIEW);
        try (Rig rig = new Rig(Set.of(TextureFormat.BC7), LeakTest::withCheapShading)) {
            System.gc();
            long objects = glObjects();
            long buffered = bufferedBytes();
            long allocated = allocatedBytes();
            for (int cycle = 0; cycle < 50; cycle++) {
                Games.load(rig.jukebox, cycle % 25 == 0 ? Selection.unsigned(packs) : small);
                Games.play(rig.jukebox, 3);
                assertThat(glObjects()).isGreaterThan(objects);
                assertThat(allocatedBytes()).isGreaterThan(allocated);
                rig.jukebox.exit();
            }
            assertThat(glObjects()).isEqualTo(objects);
            assertThat(allocatedBytes()).isEqualTo(allocated);
            // The collector's own thread unmaps a pack, a moment after the collection.
            for (int wait = 0; wait < 1000 && bufferedBytes() > buffered; wait++) {
                Thread.sleep(10);
            }
            assertThat(bufferedBytes()).isLessThanOrEqualTo(buffered);
        }
    }

    private static String withCheapShading(String name) {
        return name.endsWith(".frag") ? "void main() { o_colour = vec4(1); }" : Variant.file(name);
    }

    /** By OpenGL's own account. */
    private static long glObjects() {
        return KINDS.stream()
                .mapToLong(kind -> IntStream.range(1, 4000).filter(kind).count())
                .sum();
    }

    /** Mapped files and direct buffers. */
    private static long bufferedBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }

    /** What LWJGL's allocator has given out, which it tracks because the build asks it to. */
    private static long allocatedBytes() {
        AtomicLong total = new AtomicLong();
        MemoryUtil.memReport((address, bytes, threadId, threadName, trace) -> total.addAndGet(bytes));
        return total.get();
    }
}
