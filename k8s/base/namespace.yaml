apiVersion: v1
kind: Namespace
metadata:
  name: cloud-baker
  labels:
    # Workers opt out of AppArmor, which the baseline level forbids. Everything else meets the restricted level.
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/audit: restricted
