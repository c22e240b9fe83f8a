<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.nodefit.nodefit</id>
  <name>nodefit</name>
  <summary>Capacity planner for JupyterHub, Kubernetes, Nomad and Spark clusters</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Edit node types and memory choices in tables, and see guarantees and pods per node as you type. Import a cluster,
      audit a hub, find the cheapest nodes for a demand, and print a report. It works offline.
    </p>
  </description>
  <launchable type="desktop-id">nodefit.desktop</launchable>
  <provides><binary>nodefit</binary></provides>
  <content_rating type="oars-1.1"/>
</component>
