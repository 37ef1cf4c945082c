package dev.cloudbaker.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.BakeStage;
import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pack.profile.Profiles;
import dev.cloudbaker.pipeline.fixture.Shapes;
import dev.cloudbaker.pipeline.fixture.Stages;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A creator's edits, one after another. Each is baked with the cache and without, and every file must be equal. */
class CachedBakeTest {

    @TempDir
    Path folder;

    private Path mod;
    private int cells = 24;
    private int version;
    private Profile profile = Profiles.defaults();
    private BakeOrder.Hosting hosting;
    private final Set<BakeStage> stages = ConcurrentHashMap.newKeySet();
    private final Set<Path> entries = new HashSet<>();

    @BeforeEach
    void writeMod() throws IOException {
        mod = Files.createDirectory(folder.resolve("mod"));
        Files.writeString(mod.resolve("hill.mtl"), "newmtl grass\nmap_Kd grass.png\nnewmtl rock\nKd 0.5 0.5 0.5\n");
        paint("grass.png", 0);
        model(1);
    }

    @Test
    void anEnvironmentRedoesOnlyWhatAnEditTouches() throws IOException {
        settings("'type': 'environment', 'player': {'position': [0, 0, 0]}");
        assertThat(bake(mod)).contains("visibility", "levels", "texture", "scene", "result");

        settings("'type': 'environment', 'name': 'Hügel', 'author': 'A', 'player': {'position': [0, 0, 0]}");
        assertThat(bake(mod)).isEmpty();
        assertThat(stages).doesNotContain(BakeStage.IMPORT);

        paint("grass.png", 1);
        assertThat(bake(mod)).contains("texture").doesNotContain("visibility", "levels", "scene");

        model(1.5);
        assertThat(bake(mod)).contains("visibility", "levels", "scene");

        settings("'type': 'environment', 'player': {'position': [0, 0, -12]}");
        assertThat(bake(mod)).contains("visibility", "levels");
    }

    @Test
    void aLoneModelIsBakedAgainWhenAFileBesideItChangesOrAppears() throws IOException {
        Files.writeString(mod.resolve("hill.mtl"), "newmtl grass\nmap_Kd C:/art/grass.png\n");
        Path model = mod.resolve("hill.obj");
        bake(model);
        bake(model);
        assertThat(stages).doesNotContain(BakeStage.IMPORT);

        Files.createDirectory(mod.resolve("art"));
        paint("art/grass.png", 1);
        assertThat(bake(model)).contains("texture");
        paint("art/grass.png", 2);
        assertThat(bake(model)).contains("texture");
    }

    @Test
    void aFileThatIsNoLongerUsedIsNotedAsWithoutTheCache() throws IOException {
        settings("'type': 'cosmetic'");
        bake(mod);
        Files.writeString(mod.resolve("hill.mtl"), "newmtl grass\nKd 0 1 0\nnewmtl rock\nKd 0.5 0.5 0.5\n");
        bake(mod);
        bake(mod);
        assertThat(stages).doesNotContain(BakeStage.IMPORT);
        assertThat(folder.resolve("cached/report.json")).content().contains("does not use");
    }

    @Test
    void aServicesNextVersionIsRelabelledAndFittingGoesOnFromCachedLevels() throws IOException {
        cells = 66;
        model(1);
        profile = Stages.profile("{'budgets': {'triangles': 3000}}");
        hosting = new BakeOrder.Hosting("Ann", null, ModType.COSMETIC);
        bake(mod);

        hosting = new BakeOrder.Hosting("Bo", "Hills", ModType.COSMETIC);
        assertThat(bake(mod)).isEmpty();

        settings("'fit': true");
        assertThat(bake(mod)).contains("levels");
    }

    @Test
    void aDownloadThatIsTooLargeIsJudgedAgainUnderItsNewName() throws IOException {
        profile = Stages.profile("{'budgets': {'download-size': 1000}}");
        settings("'type': 'cosmetic'");
        bake(mod);
        settings("'type': 'cosmetic', 'name': 'A name that is long enough to make the pack larger'");
        bake(mod);
        assertThat(stages).contains(BakeStage.IMPORT);
    }

    @Test
    void resultsWithinTheModsFolderAreNoPartOfIt() throws IOException {
        Files.writeString(mod.resolve("mod.json"), "{}");
        Baker baker = new Baker(folder.resolve("cache"), step -> stages.add(step.stage()));
        baker.bake(mod, order(), mod.resolve("out"));
        stages.clear();
        for (Path input : List.of(mod, mod.resolve("mod.json"))) {
            assertThat(baker.bake(input, order(), mod.resolve("out")).notes())
                    .noneMatch(note -> note.contains("does not use"));
        }
        assertThat(stages).doesNotContain(BakeStage.IMPORT);
    }

    /** On a service, each is the mod's next version. */
    private BakeOrder order() {
        return new BakeOrder(
                null, hosting == null ? 1 : ++version, null, null, null, List.of(Platform.values()), profile, hosting);
    }

    /** Returns the kinds of the entries that the cached bake added. */
    private Set<String> bake(Path input) throws IOException {
        BakeOrder order = order();
        stages.clear();
        new Baker(folder.resolve("cache"), step -> stages.add(step.stage()))
                .bake(input, order, folder.resolve("cached"));
        Path afresh = Files.createTempDirectory(folder, "afresh");
        new Baker(null, step -> {}).bake(input, order, afresh);
        assertThat(hashes(folder.resolve("cached"))).isEqualTo(hashes(afresh));
        try (Stream<Path> all = Files.list(folder.resolve("cache"))) {
            return all.filter(entries::add)
                    .map(entry -> entry.toString().replaceAll(".*\\.", ""))
                    .collect(Collectors.toSet());
        }
    }

    private static Map<Path, String> hashes(Path results) throws IOException {
        Map<Path, String> hashes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(results)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                hashes.put(results.relativize(file), Digests.sha256(file));
            }
        }
        return hashes;
    }

    private void settings(String members) throws IOException {
        Files.writeString(mod.resolve("mod.json"), "{" + members.replace('\'', '"') + "}");
    }

    private void paint(String name, int patch) throws IOException {
        Image image =
                Shapes.image(name, 1024, (x, y) -> (y < 40 ? patch * 100 : 0) << 24 | (x / 4 & y / 4) << 16 | 0xFF);
        Files.write(mod.resolve(name), Png.encode(image.decode()));
    }

    /** Two rolling fields, of which the second is this much higher. */
    private void model(double height) throws IOException {
        StringBuilder obj = new StringBuilder("mtllib hill.mtl\n");
        int side = cells + 1;
        for (int field = 0; field < 2; field++) {
            obj.append(field == 0 ? "o near\nusemtl grass\n" : "o far\nusemtl rock\n");
            for (int at = 0; at < side * side; at++) {
                double u = (double) (at % side) / cells;
                double v = (double) Math.floorDiv(at, side) / cells;
                double y = (field == 0 ? 0.3 : height) * Math.sin(9 * u) * Math.sin(7 * v);
                obj.append("v %s %s %s\nvt %s %s\n".formatted(10 * u - 5, y, 5 - 10 * v - 11 * field, u, v));
            }
            for (int at = 0; at < side * cells; at++) {
                int a = 1 + field * side * side + at;
                if (at % side < cells) {
                    obj.append(
                            "f %1$s/%1$s %2$s/%2$s %3$s/%3$s %4$s/%4$s\n".formatted(a, a + 1, a + side + 1, a + side));
                }
            }
        }
        Files.writeString(mod.resolve("hill.obj"), obj);
    }
}
