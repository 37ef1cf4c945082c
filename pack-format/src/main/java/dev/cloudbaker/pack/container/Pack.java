package dev.cloudbaker.pack.container;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.Internal;
import dev.cloudbaker.pack.chart.Chart;
import dev.cloudbaker.pack.chart.ChartSummary;
import dev.cloudbaker.pack.io.MappedFile;
import dev.cloudbaker.pack.json.Json;
import dev.cloudbaker.pack.manifest.Manifest;
import dev.cloudbaker.pack.manifest.ModIdentity;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A pack file, mapped into memory and checked whole. Opening proves that it is intact; {@code TrustedKeys} proves who
 * made it. The mapping is released when this object and its buffers have been collected.
 */
public final class Pack {
    /** The manifest is read into memory before anything vouches for it. */
    private static final int LARGEST_MANIFEST = 32 << 20;

    private final Path file;
    private final Manifest manifest;
    private final SortedMap<String, ByteBuffer> entries;
    private final String sha256;

    private Pack(Path file, Manifest manifest, SortedMap<String, ByteBuffer> entries, String sha256) {
        this.file = file;
        this.sha256 = sha256;
        this.manifest = manifest;
        this.entries = entries;
    }

    /**
     * Opens a pack, reading it once. An entry of a kind that this version does not know is checked like the others.
     *
     * @throws InvalidPackException if it is cut short, altered, padded out or of a newer format
     */
    public static Pack open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new InvalidPackException(file, "is not a file: give the path of a .pck");
        }
        if (Files.size(file) > Integer.MAX_VALUE) {
            throw new InvalidPackException(file, "is larger than the 2 GiB that a pack may be");
        }
        PckLayout.Content content = PckLayout.read(
                file,
                MappedFile.read(file),
                path -> path.endsWith("/" + Entries.MANIFEST) || path.endsWith("/" + Entries.SIGNATURE));
        SortedMap<String, ByteBuffer> byPath = content.entries();
        Manifest manifest = readManifest(file, byPath);
        String prefix = Entries.prefix(manifest.mod().id());
        SortedMap<String, ByteBuffer> entries = new TreeMap<>();
        for (Map.Entry<String, ByteBuffer> entry : byPath.entrySet()) {
            if (!entry.getKey().startsWith(prefix)) {
                throw PckLayout.altered(file, entry.getKey() + " lies outside " + prefix);
            }
            String name = entry.getKey().substring(prefix.length());
            checkEntry(file, manifest, name, content.hashes().get(entry.getKey()));
            entries.put(name, entry.getValue());
        }
        for (String listed : manifest.entries().keySet()) {
            if (!entries.containsKey(listed)) {
                throw PckLayout.altered(file, listed + " is in its manifest and not in the pack");
            }
        }
        return new Pack(file, manifest, entries, content.sha256());
    }

    /** This pack, whose file has been renamed. Nothing is read again. */
    public Pack movedTo(Path newFile) {
        return new Pack(newFile, manifest, entries, sha256);
    }

    /** The SHA-256 of the whole file, in hex, by which the service knows it. */
    public String sha256() {
        return sha256;
    }

    /** Whether a file starts as a pack does, be it whole or not. A game's own PCK does not. */
    public static boolean startsLikePack(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(256), StandardCharsets.ISO_8859_1);
            return start.startsWith("GDPC") && start.contains("res://mods/");
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Where it was read from. */
    public Path file() {
        return file;
    }

    public Manifest manifest() {
        return manifest;
    }

    /** The names of all entries, sorted, relative to the mod's folder. */
    public Set<String> names() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    /** A fresh read-only, little-endian view of an entry, straight from the mapping. */
    public ByteBuffer entry(String name) throws InvalidPackException {
        ByteBuffer entry = entries.get(name);
        if (entry == null) {
            throw new InvalidPackException(file, "has no entry " + name);
        }
        return entry.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** A copy of an entry. */
    public byte[] bytes(String name) throws InvalidPackException {
        return copy(entry(name));
    }

    /** One of the charts that the manifest lists. */
    public Chart chart(ChartSummary summary) throws IOException {
        return Json.MAPPER.readValue(bytes(summary.entry()), Chart.class);
    }

    /** Writes this pack to another file with the given signature entry, in place of any that it has. */
    public void copyWithSignature(byte[] signature, Path target) throws IOException {
        SortedMap<String, ByteBuffer> signed = new TreeMap<>(entries);
        signed.put(Entries.SIGNATURE, ByteBuffer.wrap(signature));
        PackWriter.writeEntries(manifest.mod().id(), signed, target);
    }

    /** Writes this pack to another file, unsigned, as the pack of another mod or version. */
    @Internal
    public void copyAs(ModIdentity mod, Path target) throws IOException {
        SortedMap<String, ByteBuffer> relabelled = new TreeMap<>(entries);
        relabelled.remove(Entries.SIGNATURE);
        relabelled.put(Entries.MANIFEST, ByteBuffer.wrap(Json.bytes(manifest.withMod(mod))));
        PackWriter.writeEntries(mod.id(), relabelled, target);
    }

    private static Manifest readManifest(Path file, SortedMap<String, ByteBuffer> byPath) throws IOException {
        ByteBuffer bytes = byPath.entrySet().stream()
                .filter(entry -> entry.getKey().endsWith("/" + Entries.MANIFEST))
                .findFirst()
                .orElseThrow(() ->
                        new InvalidPackException(file, "is a PCK that the baker did not write: it has no manifest"))
                .getValue();
        if (bytes.remaining() > LARGEST_MANIFEST) {
            throw new InvalidPackException(file, "has a manifest of over 32 MiB, which no playable mod needs");
        }
        try {
            JsonNode tree = Json.MAPPER.readTree(copy(bytes));
            int format = tree.path("formatVersion").asInt();
            if (format > Manifest.FORMAT_VERSION) {
                throw new InvalidPackException(
                        file,
                        "is of pack format " + format + ", newer than the " + Manifest.FORMAT_VERSION
                                + " that this program reads. Update the program");
            }
            if (format < 1) {
                throw PckLayout.altered(file, "its manifest has no format version");
            }
            return Json.MAPPER.treeToValue(tree, Manifest.class);
        } catch (JsonProcessingException e) {
            throw PckLayout.altered(file, "its manifest cannot be read (" + e.getOriginalMessage() + ")");
        } catch (CharConversionException e) {
            throw PckLayout.altered(file, "its manifest is not text");
        }
    }

    private static void checkEntry(Path file, Manifest manifest, String name, @Nullable String actualHash)
            throws InvalidPackException {
        if (name.equals(Entries.MANIFEST) || name.equals(Entries.SIGNATURE)) {
            return;
        }
        String hash = manifest.entries().get(name);
        if (hash == null) {
            throw new InvalidPackException(file, "is padded out: its manifest does not list " + name);
        }
        if (!hash.equals(actualHash)) {
            throw PckLayout.altered(file, name + " does not match its hash");
        }
    }

    private static byte[] copy(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }
}
