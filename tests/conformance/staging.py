"""Puts a scenario's objects into a real API server, and takes them out again for the next."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.conformance.kubernetes import Json, start_api, wait_for
from tests.conformance.manifests import KINDS, name_of

# The API server makes these itself, and does not let them be deleted.
BUILT_IN = {"system-node-critical", "system-cluster-critical"}
KEPT_METADATA = ("name", "namespace", "labels", "annotations", "ownerReferences")


def collection_of(item: Json) -> str:
    version, plural = KINDS[item["kind"]]
    space = item["metadata"].get("namespace")
    return f"/{'apis' if '/' in version else 'api'}/{version}{f'/namespaces/{space}' if space else ''}/{plural}"


def path_of(item: Json) -> str:
    return f"{collection_of(item)}/{item['metadata']['name']}"


class Stage:
    """This is etcd and the API server, which run until the stack is closed."""

    def __init__(self, stack: ExitStack) -> None:
        self.home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nodefit-kube-")))
        self.api = start_api(stack, self.home, runtime_classes=True)
        self.loaded: list[Json] = []
        # The server answers before it has made them, and until then it refuses pods that name them.
        wait_for("the built-in priority classes", lambda: BUILT_IN <= self.names_of("PriorityClass"))

    def names_of(self, kind: str) -> set[str]:
        return set(map(name_of, self.api.call("GET", collection_of({"kind": kind, "metadata": {}}))["items"]))

    def create(self, item: Json) -> Json:
        """Returns the object with the spec that the server has made of it."""
        body = item | {"metadata": {key: item["metadata"][key] for key in KEPT_METADATA if key in item["metadata"]}}
        if item["kind"] == "Pod":
            # With no kubelet to end it, a deleted pod that has a grace period would stay for ever.
            body["spec"] = item["spec"] | {"terminationGracePeriodSeconds": 0}
        stored = self.api.call("POST", collection_of(item), body)
        return item | ({"spec": stored["spec"]} if "spec" in stored else {})

    def load(self, objects: list[Json]) -> list[Json]:
        """Replaces the objects of the last call, and returns these as stored. Pods are left to the caller."""
        for item in self.loaded:
            self.api.call("DELETE", path_of(item))
        namespaces = [each for each in objects if each["kind"] == "Namespace"]
        # Only a controller can finish deleting a namespace, so an old one is given new labels instead.
        present = self.names_of("Namespace")
        for item in namespaces:
            metadata = {"name": item["metadata"]["name"], "labels": item["metadata"].get("labels", {})}
            if metadata["name"] in present:
                self.api.call("PUT", path_of(item), {"metadata": metadata})
            else:
                self.api.call("POST", collection_of(item), {"metadata": metadata})
        self.loaded = [self.create(each) for each in objects
                       if each["kind"] not in ("Namespace", "Pod") and each["metadata"]["name"] not in BUILT_IN]
        return namespaces + self.loaded

    def delete_pods(self, pods: list[Json]) -> None:
        """Empties every namespace that one of these pods is in."""
        for collection in set(map(collection_of, pods)):
            self.api.call("DELETE", collection)
