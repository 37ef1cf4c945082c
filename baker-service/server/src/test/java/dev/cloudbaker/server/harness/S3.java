package dev.cloudbaker.server.harness;

import dev.cloudbaker.server.storage.BlobStore;
import dev.cloudbaker.server.storage.S3BlobStore;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStoreContext;

/** An S3Proxy of the test's own on a free loopback port, which checks signatures and keeps one bucket in memory. */
public final class S3 implements AutoCloseable {
    private static final String BUCKET = "baker";
    private static final String REGION = "us-east-1";
    private static final String ACCESS_KEY = "test";

    private final String secretKey = UUID.randomUUID().toString();
    private final BlobStoreContext memory =
            ContextBuilder.newBuilder("transient").credentials("", "").build(BlobStoreContext.class);
    private S3Proxy proxy;
    private int port;

    public S3() throws Exception {
        memory.getBlobStore().createContainerInLocation(null, BUCKET);
        start();
    }

    /** The settings that give a service this bucket. */
    public Map<String, String> settings() {
        return Map.of(
                "baker.s3.bucket", BUCKET,
                "baker.s3.endpoint", endpoint().toString(),
                "baker.s3.region", REGION,
                "baker.s3.access-key", ACCESS_KEY,
                "baker.s3.secret-key", secretKey);
    }

    public BlobStore open() {
        return new S3BlobStore(
                new S3BlobStore.Bucket(BUCKET, REGION, endpoint(), endpoint(), Duration.ofMinutes(5)),
                ACCESS_KEY,
                secretKey);
    }

    public URI endpoint() {
        return URI.create("http://127.0.0.1:" + port);
    }

    /** Starts it, again on the same port and with the same files. */
    public void start() throws Exception {
        proxy = S3Proxy.builder()
                .blobStore(memory.getBlobStore())
                .endpoint(endpoint())
                .awsAuthentication(AuthenticationType.AWS_V4, ACCESS_KEY, secretKey)
                .ignoreUnknownHeaders(true)
                .build();
        proxy.start();
        port = proxy.getPort();
    }

    public void stop() throws Exception {
        proxy.stop();
    }

    @Override
    public void close() throws Exception {
        stop();
        memory.close();
    }
}
