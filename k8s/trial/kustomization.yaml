# The base with a PostgreSQL and an S3 store of its own, for trying out. Run make-secrets first.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
  - postgres.yaml
  - s3.yaml
configMapGenerator:
  - name: baker-settings
    namespace: cloud-baker
    behavior: merge
    literals:
      - BAKER_DATABASE_URL=jdbc:postgresql://postgres/baker
      - BAKER_S3_BUCKET=baker
      - BAKER_S3_ENDPOINT=http://s3:9090
      # Through kubectl port-forward.
      - BAKER_S3_PUBLIC_ENDPOINT=http://localhost:9090
