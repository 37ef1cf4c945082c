apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: baker-worker
  namespace: cloud-baker
spec:
  scaleTargetRef: {name: baker-worker}
  minReplicaCount: 1
  maxReplicaCount: 60
  triggers:
    - type: postgresql
      metadata:
        # Running bakes count too, or a busy fleet with an empty queue would be scaled away.
        query: SELECT COUNT(*) FROM bakes WHERE state IN ('QUEUED', 'BAKING')
        targetQueryValue: "2"
      authenticationRef: {name: baker-queue}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: baker-queue
  namespace: cloud-baker
spec:
  secretTargetRef:
    - {parameter: connection, name: baker-storage, key: keda-connection}
