// The parts of a Chat message that the probe attaches. Some servers refuse a smaller image or a shorter sound.

/** A black square of 64 pixels. */
const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAIAAAAlC+aJAAAAIklEQVR42u3BAQ0AAADCoPdPbQ8HFAAAAAAAAAAAAAAA8G4wQAAB7OHIlwAAAABJRU5ErkJggg==';

/** The header of one second of sound, in one channel of 8,000 samples of 16 bits. */
const WAV_HEADER = 'UklGRqQ+AABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YYA+AAA=';
const silence = Buffer.concat([Buffer.from(WAV_HEADER, 'base64'), Buffer.alloc(16_000)]);

export const IMAGE = { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } };
export const SOUND = { type: 'input_audio', input_audio: { format: 'wav', data: silence.toString('base64') } };
