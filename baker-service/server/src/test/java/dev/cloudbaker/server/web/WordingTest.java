package dev.cloudbaker.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WordingTest {
    @Test
    void aFigureJustOverItsLimitNeverReadsAsNothingOver() {
        assertThat(Stream.of(100_000, 100_001, 103_000, 150_000, 240_000)
                        .map(actual -> new Meter("", actual, 100_000, false, false).excess()))
                .containsExactly("At the limit", "0.001% over", "3% over", "50% over", "2.4× the limit");
    }

    @Test
    void sizesTakeTheLargestUnitThatTheyFill() {
        assertThat(Stream.of(0L, 1023L, 1024L, 1_800_000L, 128L << 20, 10L << 30)
                        .map(Wording::asBytes))
                .containsExactly("0 bytes", "1,023 bytes", "1 KiB", "1.7 MiB", "128 MiB", "10 GiB");
    }

    @Test
    void aPagePastTheEndLeadsBackToTheLastOne() {
        assertThat(new Pager(9, 3, "?q=a&page="))
                .returns("?q=a&page=3", Pager::previous)
                .returns(null, Pager::next);
        assertThat(new Pager(1, 3, "?page=")).returns(null, Pager::previous).returns("?page=2", Pager::next);
    }
}
