# One pod on each node. Set both counts to the number of nodes, and the image to your own.
apiVersion: batch/v1
kind: Job
metadata:
  name: hipguide-doctor
spec:
  completions: 4
  parallelism: 4
  completionMode: Indexed
  backoffLimitPerIndex: 0 # A broken node is reported once, and the others carry on.
  activeDeadlineSeconds: 900
  template:
    metadata:
      labels: { app: hipguide-doctor }
    spec:
      restartPolicy: Never
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: { app: hipguide-doctor }
      containers:
        - name: doctor
          image: trainer # The training image with hipguide in it, as the Dockerfile builds it.
          # A pod ends only when all have had time to start, or its node could be given another.
          command: [sh, -c]
          args:
            - |
              hipguide doctor --json --python python3 --gpus 8 --node "$NODE_NAME"
              status=$?; sleep "$HOLD"; exit $status
          env:
            - { name: HOLD, value: "120" }
            - name: NODE_NAME
              valueFrom:
                fieldRef: { fieldPath: spec.nodeName }
          resources:
            limits: { amd.com/gpu: "8" }
          volumeMounts:
            - { name: shm, mountPath: /dev/shm }
      volumes:
        - name: shm
          emptyDir: { medium: Memory }
