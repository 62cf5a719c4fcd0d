apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: surefoot
spec:
  fleetName: surefoot
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
