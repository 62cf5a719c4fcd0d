apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: surefoot
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27500
          protocol: UDP
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "27501"
        spec:
          containers:
            - name: surefoot-server
              # Put the name of the image in your own registry here.
              image: surefoot-server:1.0.0
              args:
                - --agones
                - --empty-seconds=60
                - --metrics-bind=0.0.0.0
                - --key-file=/run/secrets/surefoot/server.key
              volumeMounts:
                - name: key
                  mountPath: /run/secrets/surefoot
                  readOnly: true
              resources:
                requests:
                  cpu: 250m
                  memory: 64Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
          volumes:
            - name: key
              secret:
                secretName: surefoot-key
