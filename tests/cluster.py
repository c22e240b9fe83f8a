"""Records as kubectl gives them."""


def node(name, instance=None, pool=None, cpu="3920m", memory="31391368Ki", capacity=("4", "32408200Ki"), **more):
    labels = {"node.kubernetes.io/instance-type": instance, "eks.amazonaws.com/nodegroup": pool}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {key: value for key, value in labels.items() if value}},
        "status": {
            "allocatable": {"cpu": cpu, "memory": memory, "pods": "58", **more},
            "capacity": {"cpu": capacity[0], "memory": capacity[1], "pods": "58", **more},
        },
    }


def container(requests, **more):
    return {"name": "c", "env": [{"name": "TOKEN", "value": "hunter2"}], "resources": {"requests": requests}, **more}


def pod(name, host, requests=None, owner="DaemonSet", phase="Running", status=None, **spec):
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": "kube-system", "ownerReferences": [{"kind": owner}]},
        "spec": {"nodeName": host, "containers": [container(requests or {})], **spec},
        "status": {"phase": phase, **(status or {})},
    }


def listed(*items):
    return {"apiVersion": "v1", "items": list(items), "kind": "List"}
