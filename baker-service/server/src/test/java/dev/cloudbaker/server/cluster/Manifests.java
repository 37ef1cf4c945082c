package dev.cloudbaker.server.cluster;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.cloudbaker.testing.Prerequisites;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads {@code k8s/} into the Kubernetes model, refusing any field that the model does not have. */
final class Manifests {
    static final Path BASE = Prerequisites.root().resolve("k8s/base");
    private static final KubernetesSerialization KINDS = new KubernetesSerialization();
    private static final ObjectMapper STRICT = YAMLMapper.builder()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .annotationIntrospector(new NoCatchAll())
            .build();

    private Manifests() {}

    /** The model's classes otherwise keep unknown fields without complaint. */
    private static final class NoCatchAll extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public Boolean hasAnySetter(Annotated member) {
            return false;
        }
    }

    /** The documents of the files that a folder's kustomization lists, and of the folders that it lists. */
    static List<JsonNode> documents(Path folder) throws IOException {
        List<JsonNode> documents = new ArrayList<>();
        for (JsonNode resource : kustomization(folder).get("resources")) {
            Path path = folder.resolve(resource.asText());
            documents.addAll(
                    Files.isDirectory(path)
                            ? documents(path)
                            : STRICT.readerFor(JsonNode.class)
                                    .<JsonNode>readValues(path.toFile())
                                    .readAll());
        }
        return documents;
    }

    static JsonNode kustomization(Path folder) throws IOException {
        return STRICT.readTree(folder.resolve("kustomization.yaml").toFile());
    }

    /** Empty for a kind that Kubernetes itself does not define. */
    static Optional<HasMetadata> parse(JsonNode document) {
        return Optional.ofNullable(KINDS.getRegisteredKubernetesResource(
                        document.get("apiVersion").asText(),
                        document.get("kind").asText()))
                .map(type -> (HasMetadata) STRICT.convertValue(document, type));
    }

    /** The pod of one of the base's Deployments. */
    static PodSpec pod(String name) throws IOException {
        return documents(BASE).stream()
                .flatMap(document -> parse(document).stream())
                .filter(resource -> resource instanceof Deployment
                        && resource.getMetadata().getName().equals(name))
                .map(resource -> ((Deployment) resource).getSpec().getTemplate().getSpec())
                .findFirst()
                .orElseThrow();
    }

    /** A Deployment's environment, with the trial overlay's settings, and with secrets taken from {@code secrets}. */
    static Map<String, String> environment(String name, Map<String, String> secrets) throws IOException {
        Map<String, String> environment = new HashMap<>();
        for (Path folder : List.of(BASE, BASE.resolveSibling("trial"))) {
            for (JsonNode literal : kustomization(folder).at("/configMapGenerator/0/literals")) {
                String[] setting = literal.asText().split("=", 2);
                environment.put(setting[0], setting[1]);
            }
        }
        Container container = pod(name).getContainers().get(0);
        container
                .getEnv()
                .forEach(variable -> environment.put(
                        variable.getName(),
                        variable.getValue() != null
                                ? variable.getValue()
                                : Objects.requireNonNull(secrets.get(variable.getName()), variable.getName())));
        return environment;
    }
}
