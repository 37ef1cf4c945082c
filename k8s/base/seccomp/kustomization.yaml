apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - installer.yaml
configMapGenerator:
  - name: baker-seccomp
    namespace: cloud-baker
    files:
      - worker.json
