package dev.cloudbaker.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;

/** Real models, charts and music, kept outside the project. A test that asks for it is skipped when it is absent. */
public final class Corpus {
    private Corpus() {}

    /** A file or folder of the corpus, such as {@code models/env-city}. */
    public static Path path(String relative) {
        Path folder = Path.of(System.getProperty("tests.corpus", "../shared/corpus"));
        Assumptions.assumeTrue(Files.isDirectory(folder), "No corpus at " + folder + ": set -Dtests.corpus");
        return folder.resolve(relative).normalize();
    }

    /** The rows of {@code models.tsv} or {@code charts.tsv}, by column name. */
    public static List<Map<String, String>> table(String name) throws IOException {
        List<String> lines = Files.readAllLines(path(name));
        String[] columns = lines.get(0).split("\t", -1);
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            rows.add(IntStream.range(0, columns.length)
                    .boxed()
                    .collect(Collectors.toMap(i -> columns[i], i -> cells[i])));
        }
        return rows;
    }
}
