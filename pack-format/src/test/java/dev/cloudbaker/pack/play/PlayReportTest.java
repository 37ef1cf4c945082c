package dev.cloudbaker.pack.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.profile.Platform;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayReportTest {
    @Test
    void theFullestReportFitsTheSizeThatTheServiceAccepts() throws IOException {
        byte[] json = Json.bytes(fullest());
        assertThat(json.length).isLessThan(PlayReport.MOST_BYTES);
        assertThat(Json.MAPPER.readValue(json, PlayReport.class)).isEqualTo(fullest());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\":null}",
                "{\"frames\":0}",
                "{\"strikeCount\":1001}",
                "{\"strikeCount\":31}",
                "{\"missedFrames\":-1}",
                "{\"seconds\":\"NaN\"}",
                "{\"causes\":{\"starved\":1}}",
                "{\"packs\":[{\"modId\":\"../x\",\"version\":1,\"sha256\":\"\"}]}"
            })
    void anImpossibleReportCannotBeRead(String change) throws IOException {
        ObjectNode json = Json.MAPPER.valueToTree(fullest());
        json.setAll((ObjectNode) Json.MAPPER.readTree(change));
        assertThatThrownBy(() -> Json.MAPPER.treeToValue(json, PlayReport.class))
                .isInstanceOf(JsonMappingException.class);
    }

    private static PlayReport fullest() {
        String name = "🎵".repeat(200);
        Strike strike = new Strike(
                1 / 3.0,
                100 / 3.0,
                List.of(Cause.FIRST_USE, Cause.GARBAGE_COLLECTION, Cause.GPU, Cause.SCOPES),
                Collections.nCopies(Strike.MOST_SCOPES, new Strike.Growth(name, 1 / 3.0)),
                Collections.nCopies(Strike.MOST_FIRST_USES, new FirstUse(FirstUse.Kind.PIPELINE_STATE, name)));
        return new PlayReport(
                new UUID(1, 2),
                Platform.MOBILE,
                90,
                100,
                1000,
                50,
                0,
                40,
                Map.of(Cause.GPU, 1),
                Collections.nCopies(PlayReport.MOST_PACKS, new ActivePack("m".repeat(64), 1, "a".repeat(64))),
                Collections.nCopies(PlayReport.MOST_STRIKES, strike));
    }
}
