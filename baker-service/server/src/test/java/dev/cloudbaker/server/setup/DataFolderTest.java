package dev.cloudbaker.server.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @TempDir
    Path folder;

    @Test
    void aStartClearsItsOwnLeftoversAndNothingElse() throws IOException {
        List<Path> others = new ArrayList<>();
        for (String name : List.of("work/thesis.txt", "work/uploads/a.glb", "work/2024/b", "cache/big", "lock")) {
            Files.createDirectories(folder.resolve(name).getParent());
            others.add(Files.writeString(folder.resolve(name), "mine"));
        }
        Path leftover;
        try (DataFolder data = DataFolder.claim(folder)) {
            leftover = Files.createFile(data.scratch().folder().resolve("half"));
            assertThat(data.bakeCaches().startsWith(folder.toRealPath().resolve(DataFolder.TEMPORARY)))
                    .isTrue();
        }

        DataFolder.claim(folder).close();

        assertThat(leftover).doesNotExist();
        assertThat(others).allSatisfy(file -> assertThat(file).hasContent("mine"));
    }

    @Test
    void aFolderOfTheScratchNameThatIsNotOursIsRefusedAndKept() throws IOException {
        Path other = Files.writeString(
                Files.createDirectories(folder.resolve(DataFolder.TEMPORARY + "/scratch"))
                        .resolve("notes"),
                "mine");

        assertThatThrownBy(() -> DataFolder.claim(folder)).hasMessageContaining("did not make");
        assertThat(other).hasContent("mine");
    }
}
