package dev.cloudbaker.server.http;

import dev.cloudbaker.pack.json.Named;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.media.Schema;

/** Spells enums in the OpenAPI document as {@link Named} does, since the scanner misses an inherited {@code @JsonValue}. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public final class EnumSpelling implements OASFilter {
    @Override
    public Schema filterSchema(Schema schema) {
        if (schema.getEnumeration() != null) {
            schema.setEnumeration(schema.getEnumeration().stream()
                    .<Object>map(constant -> ((Named) constant::toString).id())
                    .toList());
        }
        return schema;
    }
}
