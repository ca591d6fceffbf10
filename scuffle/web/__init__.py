"""The web table and the export's page. They share the modules in static/shared, and neither needs a build step."""
