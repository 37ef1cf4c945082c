package dev.cloudbaker.contract.job;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.util.concurrent.CountDownLatch;

/** A bake process's standard input: a pipe from the server, which says when the job is ready and closes however the server ends. */
public final class ServerPipe {
    private static final long RELEASE_MILLIS = 100;

    private final CountDownLatch ready = new CountDownLatch(1);
    private final Thread reader = daemon(this::read);

    private ServerPipe() {}

    /** From here on, the process ends at once when the pipe closes. */
    public static ServerPipe open() {
        ServerPipe pipe = new ServerPipe();
        pipe.reader.start();
        return pipe;
    }

    /** Returns when the job's folder is ready. */
    public void awaitJob() throws InterruptedException {
        ready.await();
    }

    /** Ends the process. The JVM would first wait 300 ms for a thread that is still in a read. */
    public void exit(JobExit exit) throws InterruptedException {
        // From another thread, since not every system can interrupt a read, and the attempt then never returns.
        daemon(reader::interrupt).start();
        reader.join(RELEASE_MILLIS);
        System.exit(exit.code());
    }

    private void read() {
        try {
            FileChannel pipe = new FileInputStream(FileDescriptor.in).getChannel();
            while (pipe.read(ByteBuffer.allocate(1)) >= 0) {
                ready.countDown();
            }
        } catch (ClosedByInterruptException exiting) {
            return;
        } catch (IOException broken) {
            // A broken pipe means the same as a closed one.
        }
        Runtime.getRuntime().halt(JobExit.OUR_FAULT.code());
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "server-pipe");
        thread.setDaemon(true);
        return thread;
    }
}
