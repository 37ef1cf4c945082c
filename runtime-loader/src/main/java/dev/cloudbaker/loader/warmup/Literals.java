package dev.cloudbaker.loader.warmup;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes the string literals of a frame's code ahead of the song. When a method gets hot, HotSpot makes every literal of
 * its class, on the thread that ran it. A literal that is interned already costs nothing.
 */
public final class Literals {
    private static final String FOLLOWED = "dev/cloudbaker/loader/";

    /** What a frame runs of other libraries and the loader's classes do not name. Any may be absent. */
    private static final List<String> REACHED_INDIRECTLY = List.of(
            "java/lang/StrictMath",
            "java/nio/Buffer",
            "java/nio/DirectFloatBufferU",
            "java/util/Objects",
            "jdk/internal/misc/ScopedMemoryAccess",
            "jdk/internal/misc/Unsafe",
            "jdk/internal/util/Preconditions",
            "org/joml/Math",
            "org/joml/Vector4f",
            "org/lwjgl/system/Checks",
            "org/lwjgl/system/MemoryBackendUnsafeLegacy",
            "org/lwjgl/system/MemoryUtil",
            "sun/management/ThreadImpl");

    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;

    /** Bytes after the tag of each kind of entry in a class file's constant pool. */
    private static final int[] ENTRY_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final Set<String> READ = new HashSet<>();

    /** An interned string is forgotten unless something holds it. */
    private static final Set<String> HELD = new HashSet<>();

    private Literals() {}

    /** Interns the literals of these classes, of the loader's classes that they lead to, and of all that those name. */
    public static synchronized void intern(Class<?>... roots) {
        Deque<String> unread = new ArrayDeque<>(REACHED_INDIRECTLY);
        Arrays.stream(roots).forEach(root -> unread.add(root.getName().replace('.', '/')));
        while (!unread.isEmpty()) {
            String name = unread.remove();
            try (InputStream file = READ.add(name) ? Literals.class.getResourceAsStream("/" + name + ".class") : null) {
                if (file != null) {
                    List<String> named = read(new DataInputStream(new BufferedInputStream(file)));
                    unread.addAll(name.startsWith(FOLLOWED) ? named : List.of());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Interns a class file's literals, and returns the classes that it names. */
    private static List<String> read(DataInputStream file) throws IOException {
        file.readLong();
        String[] texts = new String[file.readUnsignedShort()];
        List<Integer> classes = new ArrayList<>();
        List<Integer> literals = new ArrayList<>();
        for (int entry = 1; entry < texts.length; ) {
            int tag = file.readUnsignedByte();
            switch (tag) {
                case UTF8 -> texts[entry] = file.readUTF();
                case CLASS -> classes.add(file.readUnsignedShort());
                case STRING -> literals.add(file.readUnsignedShort());
                default -> file.readFully(new byte[ENTRY_BYTES[tag]]);
            }
            entry += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        literals.forEach(index -> HELD.add(texts[index].intern()));
        return classes.stream().map(index -> texts[index]).toList();
    }
}
