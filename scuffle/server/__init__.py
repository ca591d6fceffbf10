"""The HTTP API, which needs the `server` extra. Each part imports only those after it:

running      the process, on uvicorn
app          puts the routes, the web table and the background work together
middleware   the headers that every response gets
routes/      what each address does
protocol/    how a request is admitted, read, answered and described
services/    what routes call: fights in memory, streams, workers, webhooks
messages, network, problems, settings
"""
