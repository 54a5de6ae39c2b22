import { PageAgent } from 'page-agent';

// Not its one-line script, which is a demo that talks to its makers' server.
new PageAgent({ model: 'm', baseURL: `${location.origin}/v1`, language: 'en-US' }).panel.show();
