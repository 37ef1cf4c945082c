package dev.cloudbaker.pipeline.cache;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.Zstd;
import com.luciad.imageio.webp.WebPWriteParam;
import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.container.Pack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.joml.Vector3fc;
import org.lwjgl.system.MemoryUtil;

/** Tells this build of the baker from any other, so that no change to its code is hidden by what an older one cached. */
final class BakerBuild {
    /** Of the jars, or the folders of classes, that a bake runs, and of the versions of the libraries that shape its bytes. */
    static final String FINGERPRINT = of(
            List.of(BakerBuild.class, Report.class, Pack.class),
            List.of(MemoryUtil.class, Zstd.class, WebPWriteParam.class, Vector3fc.class, JsonNode.class));

    private BakerBuild() {}

    private static String of(List<Class<?>> modules, List<Class<?>> libraries) {
        Fingerprint build = new Fingerprint();
        // A library's jar has its version in its name.
        libraries.forEach(library -> build.add(String.valueOf(home(library).getFileName())));
        for (Class<?> module : modules) {
            try (Stream<Path> code = Files.walk(home(module))) {
                for (Path file : code.filter(Files::isRegularFile).sorted().toList()) {
                    CRC32C checksum = new CRC32C();
                    checksum.update(Files.readAllBytes(file));
                    build.add(checksum.getValue());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return build.hex();
    }

    private static Path home(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
