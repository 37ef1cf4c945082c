apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
  namespace: cloud-baker
spec:
  serviceName: postgres
  selector:
    matchLabels: {app: postgres}
  template:
    metadata:
      labels: {app: postgres}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres:15
          env:
            - {name: PGDATA, value: /data/postgres}
            - {name: POSTGRES_DB, value: baker}
            - name: POSTGRES_USER
              valueFrom: {secretKeyRef: {name: baker-storage, key: database-user}}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: baker-storage, key: database-password}}
          ports: [{containerPort: 5432}]
          readinessProbe:
            tcpSocket: {port: 5432}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {cpu: "1", memory: 1Gi}
          volumeMounts: [{name: data, mountPath: /data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
  namespace: cloud-baker
spec:
  selector: {app: postgres}
  ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgres
  namespace: cloud-baker
spec:
  podSelector:
    matchLabels: {app: postgres}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 5432}]
      from:
        - podSelector:
            matchExpressions:
              - {key: app, operator: In, values: [baker-api, baker-worker]}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: keda}
