package example;

import dev.cloudbaker.loader.download.CatalogueQuery;
import dev.cloudbaker.loader.download.DownloadProgress;
import dev.cloudbaker.loader.download.ModLibrary;
import dev.cloudbaker.loader.service.Service;
import dev.cloudbaker.pack.api.CatalogueEntry;
import dev.cloudbaker.pack.profile.Platform;
import dev.cloudbaker.pack.signature.TrustedKeys;
import dev.cloudbaker.pack.signature.VerifyingKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Fetches each mod that a service lists, and prints its name. Arguments: address, public key, cache folder. */
public final class Game {
    private Game() {}

    public static void main(String[] args) throws IOException {
        TrustedKeys keys = new TrustedKeys(List.of(new VerifyingKey(args[1])));
        ModLibrary library = new ModLibrary(Service.at(args[0]), Platform.MOBILE, keys, Path.of(args[2]), 1L << 30);
        for (CatalogueEntry mod : library.catalogue(CatalogueQuery.ALL).mods()) {
            System.out.println(library.fetch(mod.id(), DownloadProgress.NONE).manifest().mod().name());
        }
    }
}
