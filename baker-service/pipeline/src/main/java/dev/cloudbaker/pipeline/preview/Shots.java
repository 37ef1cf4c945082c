package dev.cloudbaker.pipeline.preview;

import dev.cloudbaker.pipeline.image.Pixels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One scene from several cameras, drawn when first asked for. */
final class Shots {
    private final List<Part> parts;
    private final List<Camera> cameras;
    private @Nullable List<Pixels> drawn;

    Shots(List<Part> parts, List<Camera> cameras) {
        this.parts = parts;
        this.cameras = cameras;
    }

    /** In the cameras' order, with coverage as alpha. Two threads that race both draw the same pictures. */
    List<Pixels> drawn() {
        List<Pixels> pictures = drawn;
        if (pictures == null) {
            pictures = cameras.parallelStream()
                    .map(camera -> Compositor.render(parts, camera))
                    .toList();
            drawn = pictures;
        }
        return pictures;
    }

    /** Opaque pictures by view name. */
    Map<String, Pixels> pictures() {
        Map<String, Pixels> pictures = new LinkedHashMap<>();
        for (int i = 0; i < cameras.size(); i++) {
            pictures.put(cameras.get(i).name(), Backdrop.behind(drawn().get(i)));
        }
        return pictures;
    }
}
