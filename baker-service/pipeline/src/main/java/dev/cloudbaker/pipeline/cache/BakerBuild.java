package dev.cloudbaker.pipeline.cache;

import dev.cloudbaker.contract.report.Report;
import dev.cloudbaker.pack.container.Pack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Tells this build of the baker from any other, so that no change to its code is hidden by what an older one cached. */
final class BakerBuild {
    /** Of the jars, or the folders of classes, that a bake runs. */
    static final String FINGERPRINT = of(List.of(BakerBuild.class, Report.class, Pack.class));

    private BakerBuild() {}

    private static String of(List<Class<?>> modules) {
        Fingerprint build = new Fingerprint();
        for (Class<?> module : modules) {
            try (Stream<Path> code = Files.walk(Path.of(
                    module.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
                for (Path file : code.filter(Files::isRegularFile).sorted().toList()) {
                    CRC32C checksum = new CRC32C();
                    checksum.update(Files.readAllBytes(file));
                    build.add(checksum.getValue());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (URISyntaxException e) {
                throw new IllegalStateException(e);
            }
        }
        return build.hex();
    }
}
