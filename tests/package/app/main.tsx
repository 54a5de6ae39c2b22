import { createRoot } from 'react-dom/client';
import { ChatPanel } from 'sidelong/react';

const app = document.querySelector('#app');
if (app) createRoot(app).render(<ChatPanel strings={{ placeholder: 'Ask the shop' }} />);
