package dev.cloudbaker.loader.disk;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one thread of one process at a time work in a folder. */
public final class FolderLock {
    /** A file lock belongs to the whole process, so threads need one of their own. */
    private static final Map<Path, Lock> THREADS = new ConcurrentHashMap<>();

    private FolderLock() {}

    /** What is done under the lock. */
    public interface Work<T> {
        T run() throws IOException;
    }

    /** Waits for the folder, making it if need be, and does the work. Interrupting the thread cancels the wait. */
    public static <T> T holding(Path folder, Work<T> work) throws IOException {
        Path file = Files.createDirectories(folder).toRealPath().resolve("lock");
        Lock threads = THREADS.computeIfAbsent(file, unused -> new ReentrantLock());
        try {
            threads.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Cancelled");
        }
        try (FileChannel processes = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            processes.lock();
            return work.run();
        } finally {
            threads.unlock();
        }
    }
}
