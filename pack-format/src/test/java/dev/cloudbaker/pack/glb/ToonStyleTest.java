package dev.cloudbaker.pack.glb;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.api.Test;

class ToonStyleTest {
    @Test
    void theUnlitStyleIsWholeWhenTheMatcapsClassIsUsedFirst() throws Exception {
        URL[] classes = {ToonStyle.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader fresh = new URLClassLoader(classes, null)) {
            Class.forName(ToonStyle.Matcap.class.getName(), true, fresh);

            assertThat(fresh.loadClass(ToonStyle.class.getName())
                            .getField("UNLIT")
                            .get(null))
                    .hasToString(ToonStyle.UNLIT.toString());
        }
    }
}
