package dev.cloudbaker.server.bake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.api.VersionState;
import dev.cloudbaker.pack.api.VersionStatus;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EndingIT {
    @Test
    void onlyOurOwnFaultIsRetriedAndTheServiceCarriesOn() throws IOException {
        Service service = Service.shared();
        Client creator = service.creator();
        List<VersionStatus> ends = Stream.of("refuse", "crash", "picture-is-html", "fault", "")
                .map(act -> creator.upload("act=" + act, Map.of()))
                .toList()
                .stream()
                .map(creator::awaitEnd)
                .toList();

        assertThat(ends)
                .extracting(VersionStatus::state)
                .containsExactly(
                        VersionState.REFUSED,
                        VersionState.FAILED,
                        VersionState.FAILED,
                        VersionState.FAILED,
                        VersionState.BAKED);
        assertThat(ends.get(0).reason()).isEqualTo("stage.glb is not a model");
        assertThat(ends.get(1).reason()).contains("crashed", "textures");
        assertThat(ends.get(2).reason()).contains("nothing was signed", "source-front.webp");
        assertThat(ends.get(3).reason()).isEqualTo("Our fault, attempt 3");
        assertThat(ends)
                .filteredOn(end -> service.log().contains("Attempt 1 at " + end.id()))
                .containsExactly(ends.get(3));
        creator.get("/mods/" + ends.get(2).id() + "/versions/1/packs/pc").problem(404);
    }

    @Test
    void aCreatorsBakesShareACacheThatNoOtherCreatorSees() throws IOException {
        Client creator = Service.shared().creator();

        assertThat(creator.bake("act=count").reason()).startsWith("Bake 1 ");
        assertThat(creator.bake("act=count").reason()).startsWith("Bake 2 ");
        assertThat(Service.shared().creator().bake("act=count").reason()).startsWith("Bake 1 ");
    }

    @Test
    void aBakeThatFindsTheDiskFullIsRetriedUntilThereIsRoom() throws IOException {
        VersionStatus end = Service.shared().creator().bake("act=meet-full-disk");

        assertThat(end.state()).isEqualTo(VersionState.BAKED);
        assertThat(Service.shared().log()).contains("Attempt 4 at " + end.id() + " v1: the disk is full");
    }

    @Test
    void whatABakePrintsDecidesNothing() throws IOException {
        assertThat(Service.shared().creator().bake("act=print-full").reason()).isEqualTo("Our fault, attempt 3");
    }
}
